#pragma once

#include "pilot/sense/situation.h"

namespace sortie::pilot {

struct TargetRules {
  ShipHandle ordered;  // Wins over all others.
  float within_m = 0;  // Others are taken on only this near.
  ShipHandle present;
};

// Scores the nearest enemies, the ordered target and the attacker, and returns the best.
ShipHandle ChooseTarget(const Situation& situation, const TargetRules& rules);

}  // namespace sortie::pilot
