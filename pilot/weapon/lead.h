#pragma once

#include <optional>

#include "pilot/core/math.h"

namespace sortie::pilot {

// How a round flies.
struct Ballistics {
  float muzzle_speed_mps;
  float drag_per_s = 0;
  Vec3 inherited = Vec3::Zero();  // Added to its velocity at the muzzle.
  Vec3 gravity = Vec3::Zero();
};

struct Lead {
  Vec3 direction;  // Unit: where to point the gun.
  float flight_s;
  float reach_m;  // How much of the gun's range that takes.
};

// Where to fire so that a round meets a target that keeps its acceleration. The target's position
// is relative to the muzzle. Empty when the round cannot catch it.
std::optional<Lead> SolveLead(const Vec3& position, const Vec3& velocity, const Vec3& acceleration,
                              const Ballistics& round);

}  // namespace sortie::pilot
