// For hosts that cannot export their geometry: the rays that a pilot asks them to cast.
#pragma once

#include <vector>

#include "pilot/core/random.h"
#include "pilot/sense/situation.h"
#include "pilot/sense/whisker.h"

namespace sortie::pilot {

// What the pilot is about to do, and so wants to know about.
struct Attention {
  Vec3 chosen_velocity;
  Position heading_for;  // A place on its way.
  const Ship* target;
};

// Replaces `whiskers` with the world's number of them, to be cast on the next tick.
void AimWhiskers(const Situation& situation, const Attention& attention, Random& random,
                 std::vector<Whisker>& whiskers);

}  // namespace sortie::pilot
