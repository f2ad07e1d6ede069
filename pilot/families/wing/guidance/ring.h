#pragma once

#include "pilot/families/wing/guidance/intent.h"
#include "pilot/families/wing/guidance/situation.h"

namespace sortie::pilot::wing {

// The gentle course that meets a circle over the ground at a tangent, and then follows it. `turn`
// is 1 for a circle to the right, or -1. Its climb is left to the caller.
Intent::Course OntoRing(const Situation& situation, const Position& centre, float radius_m,
                        float turn);

}  // namespace sortie::pilot::wing
