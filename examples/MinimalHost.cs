using System;
using Sortie;

static class MinimalHost {
  const string Drone = @"
    hull { length_m: 4 width_m: 3 height_m: 1 }
    thrusters {
      cruise_speed_mps: 25
      throttle { accel_mps2: 20 } strafe_right { accel_mps2: 20 } strafe_up { accel_mps2: 20 }
      pitch { rate_dps: 90 } yaw { rate_dps: 90 } roll { rate_dps: 90 }
    }";

  static int Main(string[] args) {
    // Unity's axes: X right, Y up, Z forward.
    using (var world = new World(new Options { Address = args.Length > 0 ? args[0] : null, Axes = Axes.Unity })) {
      world.DefineVehicle("drone", Drone);
      world.AddBox("tower", new Pose(new Vec3(0, 0, 60)), new Vec3(30, 200, 20));
      world.Spawn(new Ship { Id = 1, Vehicle = "drone" });
      world.GiveOrder(1, new Order(OrderKind.GoTo) { Position = new Vec3(-10, 0, 120) });

      // Your physics goes here. This toy only yaws.
      const double dt = 1.0 / 60;
      double heading = 0;
      var ship = new State();
      for (double time = 0; time < 30; time += dt) {
        world.SetState(1, ship);
        if (world.Step(time) != Status.Ok) {
          Console.Error.WriteLine(World.LastError);
          return 1;
        }
        while (world.NextProblem(out Problem problem)) Console.Error.WriteLine(problem.Message);
        while (world.NextEvent(out Event news)) {
          if (news.Outcome != Outcome.Arrived) continue;
          Console.WriteLine("arrived");
          return 0;
        }
        Commands stick = world.CommandsFor(1);
        double c = Math.Cos(heading), s = Math.Sin(heading);
        ship.Velocity.X += 20 * dt * (s * stick.Throttle + c * stick.StrafeRight);
        ship.Velocity.Y += 20 * dt * stick.StrafeUp;
        ship.Velocity.Z += 20 * dt * (c * stick.Throttle - s * stick.StrafeRight);
        Vec3 p = ship.Position, v = ship.Velocity;
        ship.Position = new Vec3(p.X + v.X * dt, p.Y + v.Y * dt, p.Z + v.Z * dt);
        ship.AngularVelocity.Y = 1.57 * stick.Yaw;
        heading += ship.AngularVelocity.Y * dt;
        ship.Orientation = new Quat(0, (float)Math.Sin(heading / 2), 0, (float)Math.Cos(heading / 2));
      }
    }
    return 1;
  }
}
