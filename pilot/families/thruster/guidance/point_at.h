// Direct flight for a craft that goes where it points.
#pragma once

#include "pilot/families/thruster/guidance/course.h"

namespace sortie::pilot::thruster {

// It slows until it can turn on to the goal. One that cannot slow enough flies out first, and comes
// back. With a least speed, it flies through a goal that it was to stop at.
Intent PointAt(const Situation& situation, const Leg& leg, const Vec3& to_goal);

// Round a point, as slowly as it can, on this radius or on the least that it can keep with ease.
Intent Circle(const Situation& situation, const Position& centre, float radius_m);

// Whether it is near enough to that circle to join it.
bool CanJoinCircle(const Situation& situation, const Position& centre, float radius_m);

}  // namespace sortie::pilot::thruster
