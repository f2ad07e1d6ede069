#pragma once

#include "pilot/airfield/flight_strip.h"
#include "pilot/families/wing/guidance/intent.h"
#include "pilot/families/wing/guidance/situation.h"
#include "pilot/tactics/maneuver.h"

namespace sortie::pilot::wing {

// The run, the climb out, and circling over the airfield until the last of its squad rolls.
Intent TakeOff(const Situation& situation, FlightStrip& strip, float travel_mps);
Doing DescribeTakeOff(const FlightStrip& strip);

}  // namespace sortie::pilot::wing
