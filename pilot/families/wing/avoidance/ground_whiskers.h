#pragma once

#include <vector>

#include "pilot/core/random.h"
#include "pilot/families/wing/guidance/situation.h"
#include "pilot/sense/whisker.h"

namespace sortie::pilot::wing {

// Replaces `whiskers` with a fan ahead and below, of which only the height of the ground is kept.
void AimAtTheGround(const Situation& situation, Random& random, std::vector<Whisker>& whiskers);

}  // namespace sortie::pilot::wing
