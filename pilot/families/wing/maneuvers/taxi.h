#pragma once

#include "pilot/airfield/flight_strip.h"
#include "pilot/families/wing/guidance/intent.h"
#include "pilot/families/wing/guidance/situation.h"
#include "pilot/tactics/maneuver.h"

namespace sortie::pilot::wing {

// Reports the end of its way. The steering is worked out on every tick, in guidance/taxiing.h.
Intent Taxi(const Situation& situation, FlightStrip& strip);
Doing DescribeTaxi(const FlightStrip& strip);

}  // namespace sortie::pilot::wing
