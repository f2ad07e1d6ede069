using System.IO;
using System.Runtime.InteropServices;

namespace Sortie {

// Zips, and builds made on Windows, lose the mark that lets Linux run a program.
static class Programs {
  const int MayExecute = 1;
  const uint EveryoneMayExecute = 0x1ed;  // 0755

  [DllImport("libc.so.6")] static extern int access(byte[] path, int mode);
  [DllImport("libc.so.6")] static extern int chmod(byte[] path, uint mode);

  // Marks Sortie's programs anywhere under the folder. If that fails, so does starting one, which
  // then says why.
  public static void LetRun(string folder) {
    if (!RuntimeInformation.IsOSPlatform(OSPlatform.Linux) || !Directory.Exists(folder)) return;
    foreach (string name in new[] { "sortie-server", "sortie-replay" }) {
      foreach (string program in Directory.GetFiles(folder, name, SearchOption.AllDirectories)) {
        byte[] path = System.Text.Encoding.UTF8.GetBytes(program + "\0");
        if (access(path, MayExecute) != 0) chmod(path, EveryoneMayExecute);
      }
    }
  }
}

}  // namespace Sortie
