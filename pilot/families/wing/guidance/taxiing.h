#pragma once

#include "pilot/airfield/flight_strip.h"
#include "pilot/families/wing/control/wheel_controller.h"
#include "pilot/families/wing/guidance/situation.h"

namespace sortie::pilot::wing {

// The turn and the speed for a flight phase on the ground. It keeps FlightStrip::place_m up to
// date.
Rolling RollFor(const Situation& situation, FlightStrip& strip);

}  // namespace sortie::pilot::wing
