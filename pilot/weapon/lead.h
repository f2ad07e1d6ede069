#pragma once

#include <optional>

#include "pilot/world/math.h"

namespace sortie::pilot {

struct Lead {
  Vec3 direction;  // Unit: where to point the gun.
  float flight_s;
};

// Where to fire so that a round meets a target that keeps its acceleration. The target's position
// is relative to the muzzle, and its velocity to whatever the round inherits. Empty when the round
// cannot catch it.
std::optional<Lead> SolveLead(const Vec3& position, const Vec3& velocity, const Vec3& acceleration,
                              float muzzle_speed_mps);

}  // namespace sortie::pilot
