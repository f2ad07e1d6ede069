#pragma once

#include "pilot/core/math.h"

namespace sortie::pilot::wing {

// One way to fly for a few seconds, as a rollout can follow it.
struct Steering {
  enum Way : uint8_t {
    kAtOther,  // The nose goes to the other aircraft by the shortest arc.
    kTowards,  // The path goes to `direction`.
    kAround,   // A turn about the axis `direction`.
    kBanked,   // The lift is held at `angle` to the right of upright.
    kTurning,  // A turn to `side`, with the climb held at `angle`.
    kRolling,  // It pulls, and rolls on to `side`.
  };

  Way way = kAtOther;
  Vec3 direction = Vec3::UnitZ();
  float angle = 0;
  float side = 1;
  float lead = 1;  // The share of the guns' lead that it takes while it is out of range.
  float tilt = 0;  // The lift is rolled this far to the right of where the way would have it.
  float max_load = kFar;
  float speed_mps = kFar;
  bool follows = false;  // On the other's tail, it slows so as to stay there.
};

}  // namespace sortie::pilot::wing
