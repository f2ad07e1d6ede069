#pragma once

#include "pilot/airfield/flight_strip.h"
#include "pilot/families/wing/control/setpoint.h"
#include "pilot/families/wing/guidance/intent.h"
#include "pilot/families/wing/guidance/situation.h"

namespace sortie::pilot::wing {

// The course that turns on to a line over the ground, by a turn of `turn_m`, and then holds it.
// `aside_m` is how far to the right of the line the aircraft is.
Intent::Course OntoLine(const Situation& situation, const Vec3& along, float aside_m, float turn_m);

// At full power along the runway's line, after a take-off or instead of a landing.
Intent ClimbAway(const Situation& situation, const Runway& runway);

float ApproachSpeed(const Situation& situation);

// Down the glide, and through the flare.
Setpoint GlideTo(const Situation& situation, const FlightStrip& strip);

}  // namespace sortie::pilot::wing
