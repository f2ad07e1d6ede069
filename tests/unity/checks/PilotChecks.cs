using System;
using System.Collections.Generic;
using System.Linq;
using Sortie;
using StandIns;
using UnityEngine;

class PilotChecks : Stage {
  // A reversed control or a wrong figure would be a warning in the console.
  public void FliesARigidbodyOnEveryAxisAsItsSheetSays() {
    SortiePilot pilot = AddShip(Vector3.zero);
    pilot.transform.rotation = Quaternion.AngleAxis(100, V(1, 0, 2));
    foreach (Vector3 goal in new[] { V(90, 60, -40), V(-50, -70, 30), V(0, 0, 100) }) Fly(pilot, goal);
    Run(3);
    ExpectNear(pilot.transform.position, V(0, 0, 100), 3);
    Expect((pilot.transform.rotation * Vector3.up).y > 0.95, "an upright ship");
  }

  public void LeavesTheControlsToTheGamesScript() {
    SortiePilot pilot = AddShip(Vector3.zero);
    pilot.applyControls = pilot.GetComponent<Rigidbody>().useGravity = false;
    pilot.GoTo(V(0, 0, 100));
    Run(0.2);
    Expect(pilot.Commands.Source == Source.Pilot && pilot.Commands.Throttle > 0.5, "a pilot's throttle");
    ExpectNear(pilot.transform.position, Vector3.zero);
  }

  public void FollowsAPlayersShipThatHasNoRigidbody() {
    SortiePilot player = Add<BoxCollider>(V(0, 0, 30), V(3, 1, 4)).gameObject.AddComponent<SortiePilot>();
    player.flownBy = FlownBy.Host;
    SortiePilot wingman = AddShip(Vector3.zero);
    wingman.Follow(player);
    for (int step = 0; step < 600; ++step) {
      player.transform.position += V(0, 0, 15 * Time.fixedDeltaTime);
      Player.FixedStep();
    }
    ExpectNear(wingman.transform.position, player.transform.position - V(0, 0, 16), 3);
    Expect(player.Commands.Source == Source.None, "no commands for the player");
  }

  public void APlayerTakesOverAndHandsBack() {
    SortiePilot pilot = AddShip(Vector3.zero);
    var outcomes = new List<Outcome>();
    pilot.OrderEnded += news => outcomes.Add(news.Outcome);
    pilot.GoTo(V(0, 0, 900));
    Run(1);
    pilot.flownBy = FlownBy.Host;
    Run(0.2);
    Expect(outcomes.SequenceEqual(new[] { Outcome.Cancelled }) && pilot.Commands.Source == Source.None, "a takeover");
    pilot.flownBy = FlownBy.Sortie;
    Fly(pilot, Vector3.zero);
  }

  public void AnAttackEndsWithTheTargetDestroyedOrGone() {
    SortiePilot hunter = AddShip(Vector3.zero), prey = AddShip(V(0, 0, 100), 2);
    Outcome outcome = Outcome.None;
    hunter.OrderEnded += news => outcome = news.Outcome;
    foreach (Outcome wanted in new[] { Outcome.TargetGone, Outcome.TargetDestroyed }) {
      prey.enabled = true;
      hunter.Attack(prey);
      RunUntil(() => hunter.IsFiring(), "fire");
      prey.health = wanted == Outcome.TargetGone ? 1 : -0.1f;
      prey.enabled = false;
      Run(0.1);
      Expect(outcome == wanted, $"{wanted}, not {outcome}");
      prey.health = 1;
    }
  }

  public void TakesASheetAndADoctrineAndLaunchesWhatIsReady() {
    SortiePilot hunter = AddShip(Vector3.zero), prey = AddShip(V(0, 0, 1500), 2);
    hunter.sheet = Sheet("space_fighter");
    hunter.doctrine = new TextAsset("preset: \"ace\"");
    hunter.applyControls = hunter.GetComponent<Rigidbody>().useGravity = false;
    hunter.engage = true;
    hunter.weaponsReady = 0;
    SortiePilot locked = null;
    hunter.Launched += news => locked = world.Find(news.TargetId);
    Run(3);
    Expect(locked == null, "no launch while none is ready");
    hunter.weaponsReady = uint.MaxValue;
    RunUntil(() => locked == prey, "a launch at the prey", 5);
  }

  public void ASquadsEventsComeToTheWorld() {
    SortiePilot[] ships = { AddShip(Vector3.zero), AddShip(V(20, 0, 0)) };
    bool hasArrived = false;
    world.EventCame += news => hasArrived |= news.SquadId == 7 && news.Outcome == Outcome.Arrived;
    world.World.SetSquad(new Squad { Id = 7, MemberIds = ships.Select(it => it.Id).ToArray() });
    world.World.GiveSquadOrder(7, new Order(OrderKind.GoTo) { Position = new Vec3(0, 0, 150) });
    RunUntil(() => hasArrived, "an arrival");
    Expect(ships.All(it => it.transform.position.z > 100), "both ships there");
  }

  public void AMemoryLoadsInAnotherWorldAndDamagedBytesAreReported() {
    SortiePilot pilot = AddShip(Vector3.zero);
    pilot.fixedId = 7;
    Run(6);
    byte[] memory = pilot.SaveMemory();
    Expect(memory.Length > 0, "a memory");
    world.enabled = false;
    world.enabled = true;
    pilot.LoadMemory(memory);
    Expect(pilot.Id == 7 && pilot.SaveMemory().SequenceEqual(memory), "the same ship");
    Run(0.1);
    var codes = new List<ProblemCode>();
    world.ProblemCame += problem => codes.Add(problem.Code);
    pilot.LoadMemory(new byte[] { 1, 2, 3 });
    Run(0.1);
    Expect(codes.SequenceEqual(new[] { ProblemCode.BadMemory }), "one problem");
    ExpectOnce("warning", "memory");
  }

  public void AnOrderOutlivesATeleportAndAShiftOfTheOrigin() {
    SortiePilot pilot = AddShip(Vector3.zero);
    pilot.GoTo(V(0, 0, 100));
    Run(1);
    pilot.transform.position = V(50, 0, 0);
    pilot.Teleport();
    Run(1);
    pilot.transform.position -= V(1000, 0, 0);
    world.ShiftOrigin(V(1000, 0, 0));
    Run(12);
    ExpectNear(pilot.transform.position, V(-1000, 0, 100), 3);
  }

  public void EachSlipIsNamedOnceAndCostsOnlyItsShip() {
    AddShip(V(0, 50, 0)).sheet = new TextAsset("hull { lenght_m: 3 }");
    AddShip(V(0, 60, 0)).craft.cruiseSpeed = -1;
    AddShip(V(0, 70, 0)).GetComponent<Collider>().isTrigger = true;
    AddShip(V(0, 80, 0)).fixedId = AddShip(V(0, 90, 0)).fixedId = 5;
    AddShip(V(0, 100, 0)).fixedId = 1000;
    AddShip(V(0, 110, 0), -1);
    Add<BoxCollider>(V(0, 120, 0), Vector3.one).gameObject.AddComponent<SortiePilot>();
    Fly(AddShip(V(99, 0, 0)), V(99, 0, 50));
    foreach (string words in new[] { "lenght_m", "cruise_speed_mps", "no hull", "Fixed Id 5", "1 to 999", "Team is -1", "needs a Rigidbody" })
      ExpectOnce("error", "cannot fly", words);
  }

  public void AnOrderThatCannotBeGivenThrows() {
    SortiePilot pilot = AddShip(Vector3.zero);
    ExpectThrown(() => pilot.Attack(null), "is null");
    pilot.enabled = false;
    ExpectThrown(() => pilot.Engage(), "is not enabled");
    world.enabled = false;
    ExpectThrown(() => pilot.Engage(), "needs a Sortie World");
  }

  public void AHandlerMayThrowOrCloseTheWorld() {
    SortiePilot first = AddShip(Vector3.zero), second = AddShip(V(50, 0, 0));
    first.OrderEnded += news => { throw new Exception("the game's own"); };
    second.OrderEnded += news => world.enabled = false;
    first.GoTo(Vector3.zero);
    second.GoTo(V(50, 0, 10));
    RunUntil(() => !world.enabled, "the second ship's arrival");
    ExpectOnce("exception", "the game's own");
  }

  public void TheSampleIsFoughtToAKillWithoutTouchingATower() {
    UnityEngine.Object.Destroy(world);
    Player.FixedStep();
    Add<SortieSamples.Dogfight>(Vector3.zero, Vector3.one).shipsPerTeam = 2;
    Player.StartScripts();
    SortieWorld.Main.lockstep = true;
    var towers = Player.Components.OfType<Transform>().Where(it => it.name == "Tower")
        .Select(it => InBox(it.position, it.localScale + V(2, 2, 2))).ToArray();
    Expect(towers.Length == 9 && SortiePilot.Enabled.Count == 4, "towers and ships");
    RunUntil(() => {
      Expect(!SortiePilot.Enabled.Any(ship => towers.Any(isIn => isIn(ship.transform.position))), "no ship in a tower");
      return SortiePilot.Enabled.Count < 4;
    }, "a kill", 120);
  }
}
