#pragma once

#include "pilot/airfield/flight_strip.h"
#include "pilot/families/wing/guidance/intent.h"
#include "pilot/families/wing/guidance/situation.h"
#include "pilot/tactics/maneuver.h"

namespace sortie::pilot::wing {

// With no power: the glide, a steep final, the flare and the roll to a stop.
Intent LandWithoutPower(const Situation& situation, FlightStrip& strip);
Doing DescribeForcedLanding(const Situation& situation, const FlightStrip& strip);

}  // namespace sortie::pilot::wing
