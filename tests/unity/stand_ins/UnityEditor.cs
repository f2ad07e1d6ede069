// An assembly of its own, so that the runtime cannot use it unnoticed.
using System;
using System.Reflection;
using System.Runtime.CompilerServices;

[assembly: InternalsVisibleTo("Sortie.Tests")]

namespace UnityEditor {
public enum BuildTarget { Android = 13, StandaloneWindows64 = 19, StandaloneLinux64 = 24 }
public class InitializeOnLoadMethodAttribute : Attribute {}
public sealed class MenuItem : Attribute { public MenuItem(string itemName) {} }
// Unity has two types of this name.
public struct PackageInfo {}
}

namespace UnityEditor.PackageManager {
public sealed class PackageInfo {
  internal static PackageInfo installed;
  public string resolvedPath { get; internal set; }
  public static PackageInfo FindForAssembly(Assembly assembly) => installed;
}
}

namespace UnityEditor.Build {
public class BuildFailedException : Exception { public BuildFailedException(string message) : base(message) {} }
public interface IOrderedCallback { int callbackOrder { get; } }
public interface IPostprocessBuildWithReport : IOrderedCallback { void OnPostprocessBuild(Reporting.BuildReport report); }
}

namespace UnityEditor.Build.Reporting {
public struct BuildSummary {
  public BuildTarget platform { get; internal set; }
  public string outputPath { get; internal set; }
}
public sealed class BuildReport { public BuildSummary summary { get; internal set; } }
}

namespace UnityEditor.AssetImporters {
public class ScriptedImporterAttribute : Attribute { public ScriptedImporterAttribute(int version, string ext) {} }
public abstract class ScriptedImporter { public abstract void OnImportAsset(AssetImportContext ctx); }
public class AssetImportContext {
  UnityEngine.Object added;
  public string assetPath { get; internal set; }
  public UnityEngine.Object mainObject { get; private set; }
  public void AddObjectToAsset(string identifier, UnityEngine.Object obj) => added = obj;
  public void SetMainObject(UnityEngine.Object obj) => mainObject = obj == added ? obj : null;
}
}
