// Staying with a ship, or near a point.
#pragma once

#include "pilot/core/goal.h"
#include "pilot/families/thruster/guidance/navigator.h"

namespace sortie::pilot::thruster {

Intent KeepStation(const Situation& situation, const Goal::KeepStation& goal, Navigator& navigator);
// Under fire, it weaves round the point.
Intent Hold(const Situation& situation, const Goal::Hold& goal, Navigator& navigator);
Intent Orbit(const Situation& situation, const Goal::Orbit& goal, Navigator& navigator);

}  // namespace sortie::pilot::thruster
