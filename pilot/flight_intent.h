#pragma once

#include <variant>

#include "pilot/world/ship.h"

namespace sortie::pilot {

// What tactics hand down to an aircraft. It stands between decisions, and guidance makes a pull of
// it on every tick.
struct FlightIntent {
  // Through the air. The climb comes first, and the turn gets the lift that is left.
  struct Course {
    Vec3 heading = Vec3::UnitX();  // Level.
    float climb = 0;
    float turn = 0;        // 1 or -1 turns right or left without end, whatever the heading.
    float turn_rate = 0;   // How fast the heading is itself going to the right; rad/s.
    float climb_rate = 0;  // The same for the angle of climb.
    float min_speed_mps =
        0;                // It climbs less, or sinks, to keep this. 0 is for just off the stall.
    bool gentle = false;  // It rolls as it would with passengers.
  };
  // By the shortest arc.
  struct Towards {
    Vec3 direction;
  };
  // All the lift that is allowed, this way.
  struct Lift {
    Vec3 direction;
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

  std::variant<Course, Towards, Lift, Aim, Station, Unstall> way = Lift{Vec3::UnitZ()};
  float max_load = kFar;
  float speed_mps = kFar;
  float sideslip = 0;  // To the right.
  float snap = 0;      // 1 or -1: leave to stall, and to flick to the right or the left.
  NeverTrigger never_trigger{};
};

}  // namespace sortie::pilot
