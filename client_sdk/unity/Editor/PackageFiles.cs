using System.IO;
using UnityEditor;

namespace Sortie {

// Where the package has its native files.
static class PackageFiles {
  public static string Root {
    get {
      var package = UnityEditor.PackageManager.PackageInfo.FindForAssembly(typeof(SortieWorld).Assembly);
      return package?.resolvedPath ??
             throw new FileNotFoundException("Sortie is not installed as a package; move its folder from Assets to Packages");
    }
  }

  public static string Program(string root, string name, bool forWindows) =>
      Path.Combine(root, "Plugins", forWindows ? "Windows" : "Linux", forWindows ? name + ".exe" : name);

  [InitializeOnLoadMethod]
  static void LetProgramsRun() => Programs.LetRun(Path.Combine(Root, "Plugins"));
}

}  // namespace Sortie
