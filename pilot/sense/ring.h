#pragma once

#include "pilot/sense/situation.h"

namespace sortie::pilot {

// How the enemies that are in range and in sight lie round a ship.
struct Ring {
  float spread = 0;  // The angle of the narrowest cone that holds every enemy.
  Vec3 way_out = Vec3::Zero();
  bool outnumbered = false;
};

// A pilot in the background goes by its last look for a while.
class RingWatch {
 public:
  const Ring& LookRound(const Situation& situation);

 private:
  double looked_at_s_ = kNever;
  Ring ring_;
};

}  // namespace sortie::pilot
