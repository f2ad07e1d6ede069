#pragma once

#include "pilot/core/controls.h"
#include "pilot/families/wing/guidance/intent.h"
#include "pilot/families/wing/guidance/situation.h"
#include "pilot/tactics/memory.h"

namespace sortie::pilot::wing {

// Sets the gear, the flaps, the lights and the rest for what the pilot is doing. `controls` comes
// with the brakes and the tail wheel set if it is on its wheels, and `before` is the last tick's.
// What the aircraft does not have is left at 0.
Systems WorkSystems(const Situation& situation, const TacticalMemory& memory, const Intent& intent,
                    const Controls& controls, const Systems& before);

}  // namespace sortie::pilot::wing
