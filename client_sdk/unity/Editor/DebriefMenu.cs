using System;
using System.Diagnostics;
using System.IO;
using System.Linq;
using UnityEditor;
using UnityEngine;

namespace Sortie {

static class DebriefMenu {
  [MenuItem("Tools/Sortie/Open Last Debrief")]
  static void OpenLast() {
    string folder = SortieWorld.RecordingFolder;
    string recording = Directory.Exists(folder)
        ? Directory.GetFiles(folder, "*.sortie").OrderBy(File.GetLastWriteTimeUtc).LastOrDefault()
        : null;
    string fault = recording == null
        ? $"{folder} has no recording; tick Record on the Sortie World, and play"
        : WritePage(recording);
    if (fault != null) {
      UnityEngine.Debug.LogError("Sortie: " + fault);
    } else {
      Application.OpenURL(new Uri(Path.ChangeExtension(recording, "html")).AbsoluteUri);
    }
  }

  // Returns why it could not, or null.
  static string WritePage(string recording) {
    bool onWindows = Application.platform == RuntimePlatform.WindowsEditor;
    var start = new ProcessStartInfo(PackageFiles.Program(PackageFiles.Root, "sortie-replay", onWindows)) {
      // The server names its files in ASCII, whatever the folder's name is in.
      WorkingDirectory = Path.GetDirectoryName(recording),
      Arguments = $"html \"{Path.GetFileName(recording)}\"",
      UseShellExecute = false, CreateNoWindow = true, RedirectStandardOutput = true, RedirectStandardError = true,
    };
    using (Process replay = Process.Start(start)) {
      string complaint = replay.StandardError.ReadToEnd();
      replay.WaitForExit();
      return replay.ExitCode == 0 ? null : complaint;
    }
  }
}

}  // namespace Sortie
