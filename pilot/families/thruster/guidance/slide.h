#pragma once

#include "pilot/families/thruster/guidance/course.h"

namespace sortie::pilot::thruster {

// Cuts the part of `velocity` that goes into a wall to what the ship can stop from, and keeps the
// part along it. What is narrow, or met square on, is left for avoidance to go round or stop at.
Vec3 SlideAlongWalls(const Situation& situation, const Vec3& velocity);

}  // namespace sortie::pilot::thruster
