// Each flies until the cockpit has no more frames, or the game is over, and throws
// std::runtime_error if it cannot go on.
#pragma once

#include "hosts/arena/mission_run.h"
#include "hosts/flightgear/ground.h"
#include "hosts/flightgear/setup.h"
#include "hosts/flightgear/trace.h"

namespace sortie::flightgear {

// Wingmen, bandits and the autopilot.
void FlyFree(const Setup& setup, Cockpit& cockpit, Ground& ground, Trace& trace, Score& score);

// With the mission's origin under the player, its x to the east, and its heights above the ground.
// Empty if it never began.
std::optional<arena::MissionResult> FlyMission(arena::Mission& mission, const Setup& setup,
                                               Cockpit& cockpit, Ground& ground, Trace& trace,
                                               Score& score);

}  // namespace sortie::flightgear
