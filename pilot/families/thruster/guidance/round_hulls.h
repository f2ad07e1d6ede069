#pragma once

#include "pilot/families/thruster/guidance/intent.h"
#include "pilot/families/thruster/guidance/situation.h"

namespace sortie::pilot::thruster {

// Leads the intent round a far larger ship that is in its way, by the quickest edge. Avoidance
// alone would only stop at the long flat side.
void SteerRoundHulls(const Situation& situation, Intent& intent);

// Whether an obstacle that is at rest leaves no way to come within that distance of a point.
bool IsBuried(const Situation& situation, const Position& point, float within_m);

// The station, or a place beside it while something far larger is passing over it.
Position OutOfTheWay(const Situation& situation, const Position& station);

}  // namespace sortie::pilot::thruster
