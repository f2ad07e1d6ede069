using System;
using System.Collections.Generic;
using System.IO;
using System.Linq;
using Sortie;
using StandIns;
using UnityEngine;

// What the checks share: a scene with a Sortie World, which starts the package's own server.
class Stage {
  protected readonly SortieWorld world = new GameObject("World").AddComponent<SortieWorld>();

  protected Stage() { world.lockstep = true; }

  protected static Vector3 V(float x, float y, float z) => new Vector3(x, y, z);

  protected static void Expect(bool holds, string what) {
    if (!holds) throw new Exception("expected " + what);
  }

  protected static void ExpectNear(Vector3 found, Vector3 wanted, float within = 0.01f) =>
      Expect((found - wanted).magnitude <= within, $"{wanted}, not {found}");

  // Takes it out of the console, which must be empty when a check ends.
  protected static void ExpectOnce(params string[] words) =>
      Expect(Player.Console.RemoveAll(line => words.All(line.Contains)) == 1, "one line with " + string.Join(", ", words));

  protected static void ExpectThrown(Action action, string words) {
    try {
      action();
    } catch (Exception error) when (error.Message.Contains(words)) {
      return;
    }
    Expect(false, "an exception with " + words);
  }

  protected static T Add<T>(Vector3 position, Vector3 scale, Component parent = null) where T : Component {
    var thing = new GameObject(typeof(T).Name);
    thing.transform.SetParent(parent?.transform, false);
    thing.transform.localPosition = position;
    thing.transform.localScale = scale;
    return thing.AddComponent<T>();
  }

  protected static SortiePilot AddShip(Vector3 position, int team = 1) {
    GameObject ship = Add<BoxCollider>(position, V(3, 1, 4)).gameObject;
    ship.AddComponent<Rigidbody>();
    SortiePilot pilot = ship.AddComponent<SortiePilot>();
    pilot.team = team;
    return pilot;
  }

  protected static TextAsset Sheet(string name) =>
      new TextAsset(File.ReadAllText($"{Runner.Package}/Sheets/{name}.txtpb")) { name = name };

  protected static void Run(double seconds) {
    for (double end = Time.fixedTimeAsDouble + seconds; Time.fixedTimeAsDouble < end;) Player.FixedStep();
  }

  protected static void RunUntil(Func<bool> isDone, string what, double seconds = 60) {
    for (double end = Time.fixedTimeAsDouble + seconds; !isDone(); Player.FixedStep())
      Expect(Time.fixedTimeAsDouble < end, what);
  }

  // Returns where it was on each step.
  protected static List<Vector3> Fly(SortiePilot pilot, Vector3 goal) {
    var path = new List<Vector3>();
    Outcome outcome = Outcome.None;
    ulong order = pilot.GoTo(goal);
    pilot.OrderEnded += news => outcome = news.OrderId == order ? news.Outcome : outcome;
    RunUntil(() => {
      path.Add(pilot.transform.position);
      return outcome != Outcome.None;
    }, "an outcome");
    Expect(outcome == Outcome.Arrived, "an arrival, not " + outcome);
    return path;
  }

  // The lane runs along z, through the origin.
  protected static List<Vector3> FlyTheLane() {
    SortiePilot pilot = AddShip(V(0, 0, -60));
    List<Vector3> path = Fly(pilot, V(0, 0, 60));
    pilot.gameObject.SetActive(false);
    return path;
  }

  protected static void ExpectClearLane() =>
      Expect(FlyTheLane().All(p => Math.Abs(p.x) < 1 && Math.Abs(p.y) < 1), "a straight flight");

  // `isInside` is written out by each check, and owes nothing to the package's sums.
  protected static void ExpectDetour(Func<Vector3, bool> isInside) {
    Expect(Enumerable.Range(-60, 120).Any(z => isInside(V(0, 0, z))), "a solid in the lane");
    Expect(!FlyTheLane().Any(isInside), "a flight round the solid");
  }

  protected static Func<Vector3, bool> InBox(Vector3 center, Vector3 size) =>
      p => Enumerable.Range(0, 3).All(axis => Math.Abs(p[axis] - center[axis]) < size[axis] / 2);

  // The processes that this one has started.
  protected static int[] Servers() =>
      Directory.GetDirectories("/proc").Select(Path.GetFileName).Where(name => name.All(char.IsDigit))
          .Select(int.Parse).Where(IsOurServer).ToArray();

  static bool IsOurServer(int id) {
    try {
      string[] fields = File.ReadAllText($"/proc/{id}/stat").Split(' ');
      return fields[1] == "(sortie-server)" && fields[2] != "Z" &&
             fields[3] == System.Diagnostics.Process.GetCurrentProcess().Id.ToString();
    } catch (IOException) {
      return false;  // It has just ended.
    }
  }

  protected static void Await(Func<bool> isDone, string what) {
    for (int tries = 0; !isDone(); System.Threading.Thread.Sleep(10)) Expect(++tries < 6000, what);
  }
}
