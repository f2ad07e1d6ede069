#pragma once

#include "pilot/sense/situation.h"

namespace sortie::pilot {

// How the enemies that are in range and in sight lie round a ship.
struct Ring {
  float spread = 0;  // The angle of the narrowest cone that holds every enemy.
  Vec3 way_out = Vec3::Zero();
  bool outnumbered = false;
};

Ring LookRound(const Situation& situation);

}  // namespace sortie::pilot
