#pragma once

#include "pilot/families/thruster/guidance/situation.h"

namespace sortie::pilot::thruster {

// Whether a craft that cannot stop, once it is at that place on that course, can neither turn round
// nor get out ahead.
bool IsDeadEnd(const Situation& situation, const Position& place, const Vec3& course);

}  // namespace sortie::pilot::thruster
