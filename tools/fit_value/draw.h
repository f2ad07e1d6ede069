// The aircraft, starts and opponents that the value is fitted on.
#pragma once

#include "pilot/core/random.h"
#include "pilot/families/wing/foresight/value.h"

namespace sortie::pilot::wing {

// From a biplane to a jet that has more thrust than weight. Most pairs are equal.
Matchup DrawMatchup(Turns turns, Random& random);
// The same aircraft as they really are, which is not quite as the pilot believes.
Matchup DrawTruth(Matchup believed, Random& random);
Engagements DrawStart(const Matchup& matchup, Random& random);

}  // namespace sortie::pilot::wing
