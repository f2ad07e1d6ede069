#pragma once

#include "pilot/airfield/errand.h"
#include "pilot/families/wing/control/wheel_controller.h"
#include "pilot/sense/situation.h"

namespace sortie::pilot {

// The turn and the speed for an errand's stage on the ground. It keeps Errand::place_m up to date.
Rolling RollFor(const Situation& situation, Errand& errand);

}  // namespace sortie::pilot
