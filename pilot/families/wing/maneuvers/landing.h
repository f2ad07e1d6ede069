#pragma once

#include "pilot/airfield/flight_strip.h"
#include "pilot/families/wing/guidance/intent.h"
#include "pilot/families/wing/guidance/situation.h"
#include "pilot/tactics/maneuver.h"

namespace sortie::pilot::wing {

// The final approach and the roll-out, or a go-around.
Intent Land(const Situation& situation, FlightStrip& strip);
Doing DescribeLanding(const Situation& situation, const FlightStrip& strip);

}  // namespace sortie::pilot::wing
