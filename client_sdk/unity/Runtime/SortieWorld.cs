using System;
using System.Collections.Generic;
using System.IO;
using UnityEngine;

namespace Sortie {

public enum LevelSource { Colliders, Whiskers }

// Links a scene to its pilots. It opens when it is first used, and closes when it is disabled, as
// Unity also does before it reloads scripts.
[AddComponentMenu("Sortie/Sortie World")]
[DefaultExecutionOrder(-100)]  // So that the game's own FixedUpdates have this step's commands.
[DisallowMultipleComponent]
public sealed class SortieWorld : MonoBehaviour {
  const string LocalAddress = "local://";

  [Tooltip("local:// starts the package's own server. Or ws://HOST:PORT, or wss://HOST:PORT.")]
  public string address = LocalAddress;
  [Tooltip("Has the local server record, for Tools > Sortie > Open Last Debrief.")]
  public bool record;
  [Tooltip("Waits for the server on every step. For tests, and for running faster than real time.")]
  public bool lockstep;
  [Tooltip("Whether pilots are sent the colliders, or feel for them with rays.")]
  public LevelSource level = LevelSource.Colliders;
  [Tooltip("The layers that have walls.")]
  public LayerMask layers = ~0;
  [Tooltip("Seconds between searches for new colliders. 0 is only for a new scene, and on Refresh.")]
  [Min(0)] public float searchEvery = 0.5f;
  [Tooltip("How many colliders are checked for changes on each step, in turn.")]
  [Min(0)] public int collidersPerStep = 200;

  // Changes the options just before it opens, as for a token, which a scene should not hold.
  public event Action<Options> Opening;
  // Every event, those of squads and the radio too.
  public event Action<SortieEvent> EventCame;
  // Each is also a warning in the console.
  public event Action<Problem> ProblemCame;

  static readonly List<SortieWorld> Enabled = new List<SortieWorld>();
  readonly List<SortiePilot> pilots = new List<SortiePilot>();
  World world;
  [NonSerialized] bool hasFailed;

  public static string RecordingFolder => Path.Combine(Application.persistentDataPath, "Sortie");
  // The one for pilots that name none: the first that was enabled, or null.
  public static SortieWorld Main => Enabled.Count > 0 ? Enabled[0] : null;

  // The whole SDK, for squads, zones, airfields and the rest. Leave ticks and news to this component.
  public World World => world ?? Open();

  internal ColliderWatch Watch { get; private set; }
  internal Roster<SortiePilot> Roster { get; private set; }
  internal Definitions Vehicles { get; private set; }
  internal Definitions Doctrines { get; private set; }

  // Null for a ship that has gone.
  public SortiePilot Find(ulong id) => Roster?.Find(id);

  // Has the next step find and check every collider.
  public void Refresh() => Watch?.Refresh();
  // Has the next step read a mesh again, after a script has changed its vertices.
  public void Refresh(Mesh mesh) => Watch?.Refresh(mesh);

  // Call it when the game moves everything by minus `origin`.
  public void ShiftOrigin(Vector3 origin) {
    World.ShiftOrigin(origin.ToVec3());
    foreach (SortiePilot pilot in SortiePilot.Enabled) pilot.NoteShift(this);
    Refresh();
  }

  void OnEnable() => Enabled.Add(this);

  void OnDisable() {
    Enabled.Remove(this);
    foreach (SortiePilot pilot in SortiePilot.Enabled) pilot.NoteClosed(this);
    Watch?.Dispose();
    world?.Dispose();
    Watch = null;
    Roster = null;
    world = null;
  }

  void FixedUpdate() {
    if (world == null && !TryOpen()) return;
    Physics.SyncTransforms();  // Bodies and rays would not yet know what scripts have moved.
    double timeS = Time.fixedTimeAsDouble;
    Watch?.Tick(timeS);
    // A copy, since the game's handlers may add and remove ships.
    pilots.Clear();
    foreach (SortiePilot pilot in SortiePilot.Enabled) pilots.Add(pilot);
    foreach (SortiePilot pilot in pilots) pilot.SendState(this, timeS);
    Status status = lockstep ? world.Step(timeS) : world.Post(timeS);
    if (status == Status.Failed && !hasFailed) Debug.LogError("Sortie: " + World.LastError, this);
    hasFailed = status == Status.Failed;
    foreach (SortiePilot pilot in pilots) pilot.TakeCommands(this);
    HandOutNews();
  }

  World Open() {
    if (!Enabled.Contains(this)) throw new InvalidOperationException($"the Sortie World \"{name}\" is not enabled");
    var options = new Options { Address = address, Axes = Axes.Unity, Gravity = Physics.gravity.ToVec3() };
    if (record) options.RecordDir = Directory.CreateDirectory(RecordingFolder).FullName;
    if (level == LevelSource.Whiskers) options.CastRay = new WhiskerCaster(this).Cast;
    Opening?.Invoke(options);
    if (!Application.isEditor) Programs.LetRun(Path.Combine(Application.dataPath, "Plugins"));
    world = new World(options);
    hasFailed = false;
    Watch = level == LevelSource.Colliders ? new ColliderWatch(this, world) : null;
    Roster = new Roster<SortiePilot>();
    Vehicles = new Definitions(world.DefineVehicle);
    Doctrines = new Definitions(world.DefineDoctrine);
    return world;
  }

  bool TryOpen() {
    try {
      Open();
      return true;
    } catch (DllNotFoundException error) {
      Debug.LogError($"Sortie: its library did not load, and is only for 64-bit Windows and Linux: {error.Message}", this);
    } catch (SortieException error) {
      Debug.LogError("Sortie: " + error.Message, this);
    }
    enabled = false;
    return false;
  }

  // A handler may close the world.
  void HandOutNews() {
    while (world != null && world.NextProblem(out Problem problem)) {
      SortiePilot pilot = Find(problem.ShipId);
      Debug.LogWarning("Sortie: " + problem.Message, pilot != null ? (Component)pilot : this);
      Handlers.Call(ProblemCame, problem, this);
    }
    while (world != null && world.NextEvent(out SortieEvent news)) {
      Find(news.ShipId)?.Hear(news);
      Handlers.Call(EventCame, news, this);
    }
  }
}

}  // namespace Sortie
