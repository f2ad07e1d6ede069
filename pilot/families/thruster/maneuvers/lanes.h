// A lane is a direction with room to fly in while the guns stay on the target.
#pragma once

#include "pilot/families/thruster/maneuvers/maneuver.h"

namespace sortie::pilot {

struct LaneWish {
  Vec3 direction = Vec3::Zero();  // Longer for a stronger wish.
  float range_m;                  // To be at, from the target.
  float momentum = 0.6F;          // How much it matters to keep going the same way.
};

// Flies the best lane, and looks for a better one now and then.
Intent FlyLane(Duel& duel, const LaneWish& wish);

}  // namespace sortie::pilot
