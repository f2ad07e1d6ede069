using System.IO;
using UnityEditor;
using UnityEditor.Build;
using UnityEditor.Build.Reporting;
using UnityEngine;

namespace Sortie {

// Unity puts the library in a built player. This puts the server beside it, where local:// looks.
sealed class ServerBuildStep : IPostprocessBuildWithReport {
  public int callbackOrder => 0;

  public void OnPostprocessBuild(BuildReport report) {
    BuildTarget target = report.summary.platform;
    bool forWindows = target == BuildTarget.StandaloneWindows64;
    if (!forWindows && target != BuildTarget.StandaloneLinux64) {
      Debug.LogWarning($"Sortie: no pilot will fly on {target}; its library is for 64-bit Windows and Linux");
    } else if (!AddServer(PackageFiles.Root, report.summary.outputPath, forWindows)) {
      Debug.LogWarning($"Sortie: its library is not among the plugins of {report.summary.outputPath}, so " +
                       "local:// will not work; copy sortie-server to wherever the library goes");
    }
  }

  // Versions of Unity differ in which folder under Plugins they use.
  static bool AddServer(string package, string player, bool forWindows) {
    string plugins = Path.Combine(Path.ChangeExtension(player, null) + "_Data", "Plugins");
    if (!Directory.Exists(plugins)) return false;
    string server = PackageFiles.Program(package, "sortie-server", forWindows);
    string[] libraries = Directory.GetFiles(plugins, forWindows ? "sortie.dll" : "libsortie.so", SearchOption.AllDirectories);
    foreach (string library in libraries) {
      string folder = Path.GetDirectoryName(library);
      Copy(server, Path.Combine(folder, Path.GetFileName(server)));
      // Their licences ask that these go wherever the two do.
      foreach (string notice in new[] { "LICENSE.md", "Third Party Notices.md" })
        Copy(Path.Combine(package, notice), Path.Combine(folder, "Sortie " + notice));
    }
    Programs.LetRun(plugins);
    return libraries.Length > 0;
  }

  // A package's files may be read-only, and the next build could not replace such a copy.
  static void Copy(string from, string to) {
    if (!File.Exists(from)) throw new BuildFailedException($"Sortie: {from} is missing; install the package again");
    File.WriteAllBytes(to, File.ReadAllBytes(from));
  }
}

}  // namespace Sortie
