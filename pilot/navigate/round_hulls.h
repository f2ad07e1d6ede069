#pragma once

#include "pilot/intent.h"
#include "pilot/sense/situation.h"

namespace sortie::pilot {

// Leads the intent round a far larger ship that is in its way, by the quickest edge. Avoidance
// alone would only stop at the long flat side.
void SteerRoundHulls(const Situation& situation, Intent& intent);

// The station, or a place beside it while something far larger is passing over it.
Position OutOfTheWay(const Situation& situation, const Position& station);

}  // namespace sortie::pilot
