#include <sortie/world.h>

#include <cmath>
#include <iostream>

constexpr const char* kDrone = R"(
  hull { length_m: 4 width_m: 3 height_m: 1 }
  thrusters {
    cruise_speed_mps: 25
    throttle { accel_mps2: 20 } strafe_right { accel_mps2: 20 } strafe_up { accel_mps2: 20 }
    pitch { rate_dps: 90 } yaw { rate_dps: 90 } roll { rate_dps: 90 }
  })";

int main(int argc, char** argv) {
  sortie::World world({.address = argc > 1 ? argv[1] : "127.0.0.1:7678"});  // Z up, metres.
  world.DefineVehicle("drone", kDrone);
  world.AddBox("tower", {.position = {60, 0, 0}}, {20, 30, 200});
  world.Spawn({.id = 1, .vehicle = "drone"});
  world.GiveOrder(1, sortie::GoTo{{120, 10, 0}});

  // Your physics goes here. This toy only yaws, and still the pilot gets it there.
  const double dt = 1.0 / 60;
  double heading = 0;
  sortie::State ship;
  for (double time = 0; time < 30; time += dt) {
    world.SetState(1, ship);
    const sortie::Status status = world.Step(time);  // In a game loop, use Post: it never waits.
    if (!status.ok()) return std::cerr << status.message << '\n', 1;
    for (const sortie::Problem& problem : world.TakeProblems())
      std::cerr << problem.message << '\n';
    for (const sortie::Event& event : world.TakeEvents()) {
      if (event.outcome == sortie::Outcome::kArrived) return std::cout << "arrived\n", 0;
    }
    const sortie::Controls stick = world.CommandsFor(1).controls;
    const double c = std::cos(heading), s = std::sin(heading);
    sortie::Vec3 &p = ship.position, &v = ship.velocity, &spin = ship.angular_velocity;
    v.x += 20 * dt * (c * stick.throttle + s * stick.strafe_right);
    v.y += 20 * dt * (s * stick.throttle - c * stick.strafe_right);
    v.z += 20 * dt * stick.strafe_up;
    p = {p.x + v.x * dt, p.y + v.y * dt, p.z + v.z * dt};
    spin.z = -1.57 * stick.yaw;
    heading += spin.z * dt;
    ship.orientation = {0, 0, std::sin(float(heading) / 2), std::cos(float(heading) / 2)};
  }
  return 1;
}
