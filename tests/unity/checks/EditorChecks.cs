using System;
using System.IO;
using System.Linq;
using Sortie;
using StandIns;
using UnityEditor;
using UnityEditor.AssetImporters;
using UnityEditor.Build.Reporting;
using UnityEngine;

class EditorChecks : Stage {
  const System.Reflection.BindingFlags Hidden = System.Reflection.BindingFlags.Static | System.Reflection.BindingFlags.NonPublic;

  // Unity does this when it loads the package, whose programs come here without their marks.
  public EditorChecks() { typeof(PackageFiles).GetMethod("LetProgramsRun", Hidden).Invoke(null, null); }

  static void OpenLastDebrief() => typeof(DebriefMenu).GetMethod("OpenLast", Hidden).Invoke(null, null);

  static void Build(BuildTarget target, string player) => new ServerBuildStep().OnPostprocessBuild(
      new BuildReport { summary = new BuildSummary { platform = target, outputPath = Path.GetFullPath(player) } });

  static string AddPlugin(string system, string library, string folder) {
    Directory.CreateDirectory(folder);
    File.Copy($"{Runner.Package}/Plugins/{system}/{library}", $"{folder}/{library}");
    return folder;
  }

  // package_test.py then runs PlayerChecks from this folder.
  public void ALinuxPlayerGetsAServerThatRunsAndTheLicences() {
    string plugins = AddPlugin("Linux", "libsortie.so", "My Game 1.0_Data/Plugins");
    for (int builds = 0; builds < 2; ++builds) Build(BuildTarget.StandaloneLinux64, "My Game 1.0.x86_64");
    Expect(File.Exists(plugins + "/Sortie Third Party Notices.md"), "the licences");
    world.address = "local://" + Path.GetFullPath(plugins + "/sortie-server");
    ExpectClearLane();
  }

  public void AWindowsPlayerGetsItsServerBesideItsLibrary() {
    string plugins = AddPlugin("Windows", "sortie.dll", "Game_Data/Plugins/x86_64");
    Build(BuildTarget.StandaloneWindows64, "Game.exe");
    Expect(File.ReadAllBytes(plugins + "/sortie-server.exe")
               .SequenceEqual(File.ReadAllBytes(Runner.Package + "/Plugins/Windows/sortie-server.exe")), "the server");
  }

  public void ABuildThatCannotHaveAServerSaysSo() {
    Build(BuildTarget.Android, "Game.apk");
    ExpectOnce("warning", "Android");
    Build(BuildTarget.StandaloneWindows64, "Elsewhere.exe");
    ExpectOnce("warning", "copy sortie-server");
  }

  public void TheMenuOpensTheDebriefOfTheLastFlight() {
    OpenLastDebrief();
    ExpectOnce("error", "tick Record");
    world.record = true;
    SortiePilot pilot = AddShip(Vector3.zero);
    Run(0.5);
    Player.Send(pilot, "OnCollisionEnter", new Collision { collider = Add<BoxCollider>(V(0, 9, 0), Vector3.one) });
    Run(0.5);
    world.enabled = false;
    Await(() => Servers().Length == 0, "the server to end");
    OpenLastDebrief();
    string page = Directory.GetFiles(SortieWorld.RecordingFolder, "*.html").Single();
    ExpectOnce("opened file:///", Path.GetFileName(page));
    Expect(new FileInfo(page).Length > 500000, "a whole debrief");
  }

  public void ASheetIsImportedAsText() {
    var context = new AssetImportContext { assetPath = Runner.Package + "/Sheets/hover_ship.txtpb" };
    new SheetImporter().OnImportAsset(context);
    SortiePilot pilot = AddShip(Vector3.zero);
    pilot.sheet = (TextAsset)context.mainObject;
    Expect(pilot.sheet.text.Contains("thrusters"), "the file's text");
    Fly(pilot, V(30, 10, 60));
  }
}

class PlayerChecks : Stage {
  public void APlayerFliesEvenIfItsServerHasLostItsMark() {
    Application.isEditor = false;
    Application.dataPath = Path.GetFullPath("My Game 1.0_Data");
    ExpectClearLane();
    Expect(File.ReadAllText($"/proc/{Servers().Single()}/cmdline").StartsWith(Application.dataPath), "the player's own server");
  }
}
