// Flying over terrain that comes tile by tile.
#pragma once

#include "pilot/core/goal.h"
#include "pilot/sense/situation.h"

namespace sortie::pilot {

// The least height for a ship over ground whose tiles are overdue. Very low when none are.
double SafeOverUncharted(const Situation& situation);

// Raises the place that a goal leads to, if it has one, to that height, and out of a rough tile,
// which may have filled in the valley that it is in. Returns whether it did.
bool KeepAboveUncharted(const Situation& situation, Goal& goal);

}  // namespace sortie::pilot
