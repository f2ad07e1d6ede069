// Puts a real fight to the rollouts of foresight/.
#pragma once

#include "pilot/families/wing/foresight/habits.h"
#include "pilot/families/wing/maneuvers/dogfight.h"

namespace sortie::pilot::wing {

Matchup MatchupOf(const Dogfight& fight);
Engagements EngagementOf(const Dogfight& fight, const Matchup& matchup);
// What a rollout flies for an intent.
Steering SteeringOf(const Intent& intent, const Style& style, const Dogfight& fight);

}  // namespace sortie::pilot::wing
