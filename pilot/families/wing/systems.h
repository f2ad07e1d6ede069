#pragma once

#include "pilot/core/controls.h"
#include "pilot/families/wing/guidance/flight_intent.h"
#include "pilot/tactics/mind.h"

namespace sortie::pilot {

// Sets the gear, the flaps, the lights and the rest for what the pilot is doing. `controls` comes
// with the brakes and the tail wheel set if it is on its wheels, and `before` is the last tick's.
// What the aircraft does not have is left at 0.
Systems WorkSystems(const Situation& situation, const Mind& mind, const FlightIntent& intent,
                    const Controls& controls, const Systems& before);

}  // namespace sortie::pilot
