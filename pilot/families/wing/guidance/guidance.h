#pragma once

#include "pilot/families/wing/control/setpoint.h"
#include "pilot/families/wing/guidance/flight_intent.h"
#include "pilot/sense/situation.h"

namespace sortie::pilot {

// The lift, in g and at most `max_load`, that takes a path on to a course.
Vec3 LiftFor(const FlightIntent::Course& course, const Path& path, float max_load,
             const Envelope& envelope, const Vec3& gravity);

// The steepest climb from which it would settle at `min_speed_mps`, and no slower.
float SteepestClimb(float min_speed_mps, float speed_mps, float load, const Envelope& envelope,
                    const Vec3& gravity);

// What an intent asks for on this tick. `sight` is where the guns want the nose, if it aims.
Setpoint Guide(const Situation& situation, const FlightIntent& intent,
               const std::optional<Setpoint::Sight>& sight);

// From one level direction to another, to the right.
inline float TurnTo(const Vec3& from, const Vec3& to) {
  return std::atan2(to.dot(RightOf(from)), to.dot(from));
}
inline Vec3 Turned(const Vec3& heading, float to_the_right) {
  return heading * std::cos(to_the_right) + RightOf(heading) * std::sin(to_the_right);
}

}  // namespace sortie::pilot
