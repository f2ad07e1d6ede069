#pragma once

#include "pilot/families/wing/control/setpoint.h"
#include "pilot/families/wing/guidance/intent.h"
#include "pilot/families/wing/guidance/situation.h"

namespace sortie::pilot::wing {

// The lift, in g and at most `max_load`, that takes a path on to a course.
Vec3 LiftFor(const Intent::Course& course, const Path& path, float max_load,
             const Envelope& envelope, const Vec3& gravity);

// The steepest climb from which it would settle at `min_speed_mps`, and no slower.
float SteepestClimb(float min_speed_mps, float speed_mps, float load, const Envelope& envelope,
                    const Vec3& gravity);

// What an intent asks for on this tick. `sight` is where the guns want the nose, if it aims.
Setpoint Guide(const Situation& situation, const Intent& intent,
               const std::optional<Setpoint::Sight>& sight);

}  // namespace sortie::pilot::wing
