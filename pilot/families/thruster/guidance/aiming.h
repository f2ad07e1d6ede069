#pragma once

#include "pilot/families/thruster/guidance/situation.h"
#include "pilot/weapon/gunner.h"

namespace sortie::pilot::thruster {

// `attitude`, turned so that the gunner's best weapon bears on the target.
Attitude Aim(const Situation& situation, const Gunner& gunner, const Ship& target,
             Attitude attitude, bool closing);

}  // namespace sortie::pilot::thruster
