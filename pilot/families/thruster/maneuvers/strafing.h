// Strafing: flying where there is room, while the guns stay on the target.
#pragma once

#include "pilot/families/thruster/maneuvers/duel.h"

namespace sortie::pilot::thruster {

struct StrafeWish {
  Vec3 direction = Vec3::Zero();  // Longer for a stronger wish.
  float range_m;                  // To be at, from the target.
  // How much it matters to keep going the same way. Less loses speed in reversals; more
  // overrules the wish.
  float momentum = 0.6F;
};

// Flies the best direction, and looks for a better one now and then.
Intent Strafe(Duel& duel, const StrafeWish& wish);

}  // namespace sortie::pilot::thruster
