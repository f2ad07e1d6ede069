#pragma once

#include "pilot/families/thruster/guidance/situation.h"

namespace sortie::pilot::thruster {

// The nearest place with that much room all round, that the hull can reach in a straight line.
std::optional<Position> FindExit(const Situation& situation, float room_m);

}  // namespace sortie::pilot::thruster
