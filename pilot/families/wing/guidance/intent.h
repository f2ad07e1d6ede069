#pragma once

#include <variant>

#include "pilot/core/ship.h"

namespace sortie::pilot::wing {

// What an aircraft makes of its goal. It stands between decisions, and guidance makes a setpoint
// of it on every tick.
struct Intent {
  // Through the air. The climb comes first, and the turn gets the lift that is left.
  struct Course {
    Vec3 heading = Vec3::UnitX();  // Level.
    float climb = 0;
    float turn = 0;        // 1 or -1 turns right or left without end, whatever the heading.
    float turn_rate = 0;   // How fast the heading is itself going to the right; rad/s.
    float climb_rate = 0;  // The same for the angle of climb.
    // It climbs less, or sinks, to keep this. 0 is for just off the stall, and less for no limit.
    float min_speed_mps = 0;
    bool dives_for_speed = true;  // Otherwise it climbs less, and dives only to keep off the stall.
    bool gentle = false;          // It keeps to its Manners.
    float max_bank = kPi;
    float max_roll_rate = kFar;
    float max_pull_g = kFar;  // Either way, to change its climb.
  };
  // By the shortest arc.
  struct Towards {
    Vec3 direction;
  };
  // All the lift that is allowed, this way.
  struct Lift {
    Vec3 direction;
  };
  // The same, at this bank to the right.
  struct Bank {
    float angle;
  };
  // The guns follow their lead on it.
  struct Aim {
    ShipHandle ship;
  };
  struct Station {
    ShipHandle leader;
    Vec3 place;  // Along the leader's heading, to its left, and up.
  };
  struct Unstall {};
  // These three are worked out from the flight strip, or from the delivery, on every tick.
  struct Wheels {};
  struct Glide {};
  struct Dive {};

  // Bombs or rockets, and what they are for.
  struct Delivery {
    size_t weapon;
    ShipHandle ship;  // Or else the point.
    Position point;
    Vec3 error;      // How far off the pilot takes the target to be.
    Vec3 run;        // The level direction of the attack.
    int salvo;       // The most to let go in this pass.
    float within_m;  // It lets go once it would hit this near.
    bool sweeps;     // And the place where it would hit has come up to the target.
  };

  std::variant<Course, Towards, Lift, Bank, Aim, Station, Unstall, Wheels, Glide, Dive> way =
      Lift{Vec3::UnitZ()};
  // The lift is rolled this far to the right of where the way would have it. An aim then pulls all
  // that it may.
  float tilt = 0;
  float max_load = kFar;
  float max_bank = kPi;  // On any course that it comes to.
  float speed_mps = kFar;
  float sideslip = 0;  // To the right.
  float snap = 0;      // 1 or -1: may stall, to snap-roll right or left.
  NeverTrigger never_trigger{};
  std::optional<Delivery> delivery;
  bool low = false;  // It means to be near the ground, and has been given the air there.
  bool air_brakes = false;
  bool guns_quiet = false;  // They leave its target to the bombs or the rockets.
};

}  // namespace sortie::pilot::wing
