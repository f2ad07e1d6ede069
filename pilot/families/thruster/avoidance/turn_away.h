// Turns that need no plan, for a craft that may be unable to stop.
#pragma once

#include <optional>

#include "pilot/families/thruster/guidance/situation.h"

namespace sortie::pilot::thruster {

// The quickest turn away from a wall that is close ahead, if there is one.
std::optional<Attitude> TurnFromWallAhead(const Situation& situation);

// For a ship that its own least speed presses against a wall: the side of its body to pull the nose
// towards. A flat nose rocks off a wall most easily over its thinner side.
Vec3 PullOffWall(const Situation& situation);

}  // namespace sortie::pilot::thruster
