#pragma once

#include "pilot/core/random.h"
#include "pilot/families/wing/guidance/flight_intent.h"
#include "pilot/families/wing/maneuvers/raid_memory.h"
#include "pilot/sense/situation.h"

namespace sortie::pilot {

// One decision of an attack on the ground, pass after pass. `target` is null for a point, which is
// then the duty's, and `loadout` is empty once there is nothing left to attack with.
FlightIntent Raid(const Situation& situation, const Ship* target,
                  const std::optional<Loadout>& loadout, RaidMemory& memory, Random& random);

// The manoeuvre's name, and the reason for it.
std::pair<const char*, const char*> DescribeRaid(const RaidMemory& memory);

}  // namespace sortie::pilot
