#pragma once

#include "pilot/core/random.h"
#include "pilot/families/wing/guidance/intent.h"
#include "pilot/families/wing/guidance/situation.h"
#include "pilot/families/wing/maneuvers/raid_memory.h"
#include "pilot/tactics/maneuver.h"

namespace sortie::pilot::wing {

// One decision of an attack on the ground, pass after pass. `target` is null for a point, which is
// then the duty's, and `loadout` is empty once there is nothing left to attack with.
Intent Raid(const Situation& situation, const Ship* target, const std::optional<Loadout>& loadout,
            RaidMemory& memory, Random& random);

// The manoeuvre's name, and the reason for it.
Doing DescribeRaid(const RaidMemory& memory);

}  // namespace sortie::pilot::wing
