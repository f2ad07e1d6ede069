using System;
using System.Diagnostics;
using System.IO;
using System.Linq;
using System.Runtime.InteropServices;
using Sortie;
using StandIns;
using UnityEngine;

// The local server's life, and the game loop's pace.
class ServerChecks : Stage {
  const int Kill = 9, Continue = 18, Stop = 19;
  [DllImport("libc.so.6")] static extern int kill(int process, int signal);

  public ServerChecks() { Await(() => Servers().Length == 0, "the last check's server to end"); }

  void CatchUp() => Await(() => {
    Player.FixedStep();
    world.World.Poll(100000);
    return world.World.Connection.AnsweredTick == world.World.Connection.Tick;
  }, "an answer");

  // The server is stopped meanwhile, so that it answers none of the 0.33 s that Unity makes up.
  public void ABurstOfStepsAfterAHitchKeepsThePilotsCommands() {
    world.lockstep = false;
    SortiePilot pilot = AddShip(Vector3.zero);
    pilot.GoTo(V(0, 0, 5000));
    for (int tries = 0, bursts = 0; bursts < 5;) {
      Expect(++tries < 200, "five bursts");
      CatchUp();
      int server = Servers().Single(), fallbacks = 0;
      kill(server, Stop);
      Await(() => Directory.GetDirectories($"/proc/{server}/task").All(it => File.ReadAllText(it + "/stat").Contains(") T ")),
            "the server to stop");
      Stopwatch clock = Stopwatch.StartNew();
      for (int step = 0; step < 17; ++step) {
        Player.FixedStep();
        fallbacks += pilot.Commands.Source == Source.Pilot ? 0 : 1;
      }
      // On a busy machine it may have been no burst.
      bool wasBurst = clock.ElapsedMilliseconds < 90;
      System.Threading.Thread.Sleep(120);
      Player.FixedStep();
      kill(server, Continue);
      if (!wasBurst) continue;
      ++bursts;
      Expect(fallbacks == 0, $"no fallback in a burst, not {fallbacks}");
      Expect(pilot.Commands.Source == Source.Fallback, "the fallback once the server is really late");
    }
  }

  public void FliesOnAfterTheServerIsKilled() {
    Add<BoxCollider>(V(0, 0, 60), V(30, 30, 6));
    SortiePilot pilot = AddShip(Vector3.zero);
    Run(0.1);
    kill(Servers().Single(), Kill);
    Expect(!Fly(pilot, V(0, 0, 120)).Any(InBox(V(0, 0, 60), V(30, 30, 6))), "a flight round the wall");
    ExpectOnce("warning");
    Expect(world.World.Connection.Breaks == 1, "one break");
  }

  // Unity disables every script before it reloads them, and enables them after.
  public void AReloadOfScriptsEndsTheServerAndLeavesNothingBehind() {
    SortiePilot pilot = AddShip(Vector3.zero), enemy = AddShip(V(0, 0, 100), 2);
    pilot.engage = true;
    Behaviour[] scripts = { pilot, world, enemy };
    for (int reloads = 0; reloads < 2; ++reloads) {
      RunUntil(() => pilot.IsFiring(), "a fight");
      Expect(Servers().Length == 1, "one server");
      foreach (Behaviour script in scripts) script.enabled = false;
      Await(() => Servers().Length == 0, "the server to end");
      Expect(SortieWorld.Main == null && SortiePilot.Enabled.Count == 0 && !pilot.IsFiring() &&
             !TerrainCallbacks.HasListeners && !UnityEngine.SceneManagement.SceneManager.HasListeners, "nothing left");
      foreach (Behaviour script in scripts) script.enabled = true;
    }
  }

  public void AServerThatCannotStartIsOneError() {
    world.Opening += options => options.Address = "local://" + Application.persistentDataPath;
    AddShip(Vector3.zero);
    Run(0.2);
    ExpectOnce("error", "cannot run", Application.persistentDataPath);
  }

  public void AStepMakesNoGarbage() {
    world.searchEvery = 0;
    Add<BoxCollider>(V(0, 0, 60), V(30, 30, 6));
    AddShip(Vector3.zero).GoTo(V(0, 0, 120));
    Run(0.5);
    var step = (Action)Delegate.CreateDelegate(typeof(Action), world, Player.Method(world, "FixedUpdate"));
    step();
    long before = GC.GetAllocatedBytesForCurrentThread();
    for (int i = 0; i < 50; ++i) step();
    long made = GC.GetAllocatedBytesForCurrentThread() - before;
    Expect(made == 0, $"no garbage, not {made} bytes");
  }
}
