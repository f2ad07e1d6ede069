#pragma once

#include "pilot/airfield/flight_strip.h"
#include "pilot/families/wing/guidance/intent.h"
#include "pilot/families/wing/guidance/situation.h"
#include "pilot/tactics/maneuver.h"

namespace sortie::pilot::wing {

// Back to the airfield, waiting its turn, and round the circuit as far as the final approach.
Intent Arrive(const Situation& situation, FlightStrip& strip, float travel_mps);
Doing DescribeArrival(const Situation& situation, const FlightStrip& strip);

}  // namespace sortie::pilot::wing
