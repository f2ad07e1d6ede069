// Flies Sortie.cs against a server, or with no address prints its layouts and its enums' values.
using System;
using System.Collections.Generic;
using System.IO;
using System.Linq;
using System.Reflection;
using System.Runtime.InteropServices;
using Sortie;

static class Checks {
  static void Expect(bool holds, string what) {
    if (!holds) throw new Exception("expected " + what);
  }

  static void PrintLayouts() {
    const BindingFlags all = BindingFlags.Instance | BindingFlags.Public | BindingFlags.NonPublic;
    foreach (Type type in typeof(World).Assembly.GetTypes().Where(it => it.Namespace == "Sortie")) {
      if (type.IsEnum) {
        foreach (object value in Enum.GetValues(type)) Console.WriteLine($"enum {type.Name} {value} {(int)value}");
      } else if (type.IsValueType) {
        Console.WriteLine($"struct {type.Name} sizeof {Marshal.SizeOf(type)}");
        foreach (FieldInfo field in type.GetFields(all))
          Console.WriteLine($"struct {type.Name} {field.Name} {Marshal.OffsetOf(type, field.Name)}");
      }
    }
  }

  static void ATickAllocatesNothing(string address, string sheets) {
    int rays = 0, events = 0, aims = 0, fired = 0;
    var options = new Options { Address = address, Axes = Axes.Unity, CastRay = ray => { ++rays; return ray.Length; } };
    using (var world = new World(options)) {
      world.DefineVehicle("frigate", File.ReadAllText(sheets + "/planar_frigate.txtpb"));
      world.AddBox("door", new Pose(), new Vec3(1, 1, 1));
      for (uint id = 1; id <= 3; ++id) world.Spawn(new Ship { Id = id, Vehicle = "frigate", Team = id == 3 ? 2u : 1u, Name = "Möwe" });
      world.SetSquad(new Squad { Id = 1, MemberIds = new ulong[] { 1, 2 }, Doctrine = "ace" });
      world.GiveSquadOrder(1, new Order(OrderKind.Attack) { TargetId = 3 });
      world.Explain(1);
      var hold = new Order(OrderKind.Hold);
      long before = 0;
      for (int tick = 0; tick < 300; ++tick) {
        if (tick == 100) before = GC.GetAllocatedBytesForCurrentThread();
        if (tick == 250) world.CancelSquadOrders(1);
        world.MovePiece("door", new Pose(new Vec3(tick, 900, 0)));
        for (uint id = 1; id <= 3; ++id) {
          world.SetState(id, new State { Position = id == 3 ? new Vec3(200, 0, 0) : new Vec3(0, 0, 150.0 * (id - 1)) });
          world.SetApplied(id, new Commands());
          world.SetHealth(id, 1);
        }
        hold.Facing = new Vec3(1, 0, tick);
        world.GiveOrder(3, hold);
        world.ReportShot(3, new Vec3(200, 0, 0), new Vec3(0, 400, 0));
        Expect(world.Step(tick / 30.0) == Status.Ok && world.Poll() == Status.Ok, "a reply");
        fired += world.CommandsFor(1).Fire != 0 ? 1 : 0;
        for (uint i = 0; world.AimFor(1, i, out Aim aim); ++i) aims += aim.TargetId == 3 ? 1 : 0;
        while (world.NextEvent(out Event news)) events += news.Outcome == Outcome.Cancelled && news.SquadId == 1 ? 1 : 0;
        while (world.NextProblem(out Problem problem)) Expect(false, "no problem, but " + problem.Message);
        world.ExplanationFor(1, out Explanation why);
        if (tick == 50) Expect(why.State == "attack" && world.ExplanationJson(1).Contains("targets"), "an attack");
        Expect(world.Connection.Status == Status.Ok, "a connection");
      }
      long garbage = GC.GetAllocatedBytesForCurrentThread() - before;
      Expect(before > 0 && garbage == 0, $"no garbage, but there are {garbage} bytes");
      Expect(rays > 1000 && aims > 100 && fired > 100 && events == 1, $"a fight: {rays} {aims} {fired} {events}");
    }
  }

  static void ADoorOnAShipIsCalledFor(string address, string sheets) {
    using (var world = new World(new Options { Address = address })) {
      world.DefineVehicle("ship", File.ReadAllText(sheets + "/hover_ship.txtpb"));
      for (uint id = 1; id <= 3; ++id) world.Spawn(new Ship { Id = id, Vehicle = "ship", FlownBy = id == 1 ? FlownBy.Sortie : FlownBy.Host });
      world.AttachShip(3, 2, new Pose(new Vec3(0, 50, 0)));
      world.AddBox("Tür", new Pose(), new Vec3(1, 100, 100));
      world.SetDoor("Tür");
      world.AttachPiece("Tür", 2, new Pose(new Vec3(-180, 0, 0)));
      world.MovePiece("Tür", new Pose(new Vec3(-180, 0, 0)), new Vec3(), new Vec3());
      world.PlaceZone("moon", new Zone { Kind = ZoneKind.Gravity, Shape = ZoneShape.Sphere, Radius = 1, GravityMps2 = 1 });
      world.GiveOrder(1, new Order(OrderKind.GoTo) { Position = new Vec3(-100, -50, 0), FrameId = 3 });
      string called = "";
      for (int tick = 0; tick < 10; ++tick) {
        world.SetState(1, new State());
        world.SetState(2, new State { Position = new Vec3(200, 0, 0) });
        world.Step(tick / 30.0);
        while (world.NextEvent(out Event news)) called += news.Kind == EventKind.DoorCall ? news.Piece : "?";
        while (world.NextProblem(out Problem problem)) Expect(false, "no problem, but " + problem.Message);
      }
      Expect(called == "Tür", "one call for the door, but " + called);
    }
  }

  static void AnAirfieldCrosses(string address, string sheets) {
    using (var world = new World(new Options { Address = address })) {
      world.DefineVehicle("fighter", File.ReadAllText(sheets + "/piston_fighter.txtpb"));
      world.PlaceAirfield("Königsfeld", new Airfield {
        Runways = new[] { new Runway { Name = "09", End = new Vec3(1300, 0, 0) } },
        Taxiways = new[] { new[] { new Vec3(), new Vec3(0, 100, 0), new Vec3(1300, 100, 0), new Vec3(1300, 0, 0) } },
        Parking = new[] { new Parking { Position = new Vec3(300, 150, 0) }, new Parking { Position = new Vec3(350, 150, 0) } }
      });
      world.Spawn(new Ship { Id = 1, Vehicle = "fighter", Team = 1 });
      world.SetState(1, new State { Position = new Vec3(350, 150, 1.5), OnGround = true });
      world.GiveOrder(1, new Order(OrderKind.TakeOff) { Runway = "09" });
      var kept = new List<Event>();
      for (int tick = 0; tick < 100; ++tick) {
        world.Step(tick / 20.0);
        while (world.NextEvent(out Event news)) kept.Add(news);
      }
      string heard = string.Concat(kept.Select(it => $"{it.Call} at {it.Airfield};"));
      Expect(heard.Contains("cleared_to_taxi at Königsfeld"), "a clearance in " + heard);
    }
  }

  static void AMemoryCrosses(string address, string sheets) {
    using (var world = new World(new Options { Address = address })) {
      world.DefineVehicle("v", File.ReadAllText(sheets + "/hover_ship.txtpb"));
      world.Spawn(new Ship { Id = 1, Vehicle = "v" });
      world.SetState(1, new State());
      Expect(world.SaveMemory(1).Length == 0, "no memory yet");
      world.RefreshMemories();
      world.Step(0);
      byte[] memory = world.SaveMemory(1);
      world.LoadMemory(1, memory);
      world.Step(0.1);
      Expect(memory.Length > 4 && !world.NextProblem(out Problem none), "a sound memory");
      memory[memory.Length - 1] ^= 1;
      world.LoadMemory(1, memory);
      world.Step(0.2);
      Expect(world.NextProblem(out Problem problem) && problem.Code == ProblemCode.BadMemory, "a damaged one");
    }
  }

  static Exception Thrown(Action action) {
    try {
      action();
    } catch (Exception error) {
      return error;
    }
    return null;
  }

  static void TilesOfTheEarthAreFilled(string address, string sheets) {
    float finest = float.MaxValue;
    var options = new Options { Address = address, Axes = Axes.Earth, LatitudeDeg = 64, LongitudeDeg = -22 };
    options.FillTile = tile => {
      Expect(Math.Abs(tile.Places[1088].X - 64) < 1.5 && Math.Abs(tile.Places[0].Y + 22) < 3, "places nearby");
      for (int i = 0; i < tile.Heights.Length; ++i) tile.Heights[i] = 2950;
      finest = Math.Min(finest, tile.SpacingM);
      return true;
    };
    using (var world = new World(options)) {
      world.DefineVehicle("v", File.ReadAllText(sheets + "/hover_ship.txtpb"));
      world.Spawn(new Ship { Id = 1, Vehicle = "v" });
      world.SetState(1, new State { Position = new Vec3(64, -22, 3000) });
      for (int tick = 0; tick < 60; ++tick) world.Step(tick / 60.0);
    }
    Expect(finest == 50, "ground that is so near to be wanted in detail");
  }

  static void FaultsAreExceptions(string address, string sheets) {
    var world = new World(new Options { Address = address, CastRay = ray => throw new IOException() });
    Exception refusal = Thrown(() => world.DefineVehicle("v", "hull { lenght_m: 1 }"));
    Expect(refusal is SortieException && refusal.Message.Contains("lenght_m"), "a refusal");
    world.DefineVehicle("v", File.ReadAllText(sheets + "/hover_ship.txtpb"));
    world.Spawn(new Ship { Id = 1, Vehicle = "v" });
    world.SetState(1, new State());
    world.Step(0);
    Expect(Thrown(() => world.Spawn(null)) is SortieException, "a null ship to be refused");
    Expect(Thrown(() => world.GiveOrder(1, new Order(OrderKind.GoTo))).Message.Contains("Position"), "a place");
    Connection old = world.Connection;
    for (int i = 0; i < 100000; ++i) Expect(world.Connection.Server == address, "the address");
    Expect(Thrown(() => Console.Write(old.Server)) is InvalidOperationException, "a stale string to say so");
    Expect(Thrown(() => world.Step(0.1)) is IOException, "CastRay's own exception");
    world.Dispose();
    Expect(Thrown(() => world.Post(1)) is ObjectDisposedException, "a closed world to say so");
  }

  static void Main(string[] args) {
    if (args.Length == 0) {
      PrintLayouts();
      return;
    }
    ATickAllocatesNothing(args[0], args[1]);
    AnAirfieldCrosses(args[0], args[1]);
    ADoorOnAShipIsCalledFor(args[0], args[1]);
    AMemoryCrosses(args[0], args[1]);
    TilesOfTheEarthAreFilled(args[0], args[1]);
    FaultsAreExceptions(args[0], args[1]);
  }
}
