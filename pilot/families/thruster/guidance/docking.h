#pragma once

#include "pilot/families/thruster/guidance/navigator.h"

namespace sortie::pilot::thruster {

Intent TakePose(const Situation& situation, const Goal::Pose& goal, Navigator& navigator);

}  // namespace sortie::pilot::thruster
