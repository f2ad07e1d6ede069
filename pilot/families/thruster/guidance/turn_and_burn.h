#pragma once

#include "pilot/families/thruster/guidance/course.h"

namespace sortie::pilot::thruster {

// Adapts a direct flight to a craft that has to turn in order to push. Every correction costs it
// two turns, so it makes only those that the goal's radius calls for. With no reverse thrust, it
// turns round once, in good time, and stops on the goal in one burn.
void TurnAndBurn(const Situation& situation, const Leg& leg, const Vec3& to_goal, Intent& intent);

}  // namespace sortie::pilot::thruster
