#pragma once

#include "pilot/airfield/flight_strip.h"
#include "pilot/families/wing/guidance/intent.h"
#include "pilot/families/wing/guidance/situation.h"

namespace sortie::pilot::wing {

// After a take-off or instead of a landing: along the runway's line, or away from rising ground.
Intent FlyClimbOut(const Situation& situation, FlightStrip& strip);
// Whether it is high enough to go where it likes.
bool HasClimbedOut(const Situation& situation, const FlightStrip& strip);

}  // namespace sortie::pilot::wing
