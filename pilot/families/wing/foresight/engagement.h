#pragma once

#include "pilot/families/wing/foresight/fighters.h"

namespace sortie::pilot::wing {

// What stays the same throughout a rollout.
struct Matchup {
  Performance own;
  Performance enemy;
  float gravity_mps2 = kG;
  // The enemy's habits, each from 0 to 1: whether it fights back, and whether it keeps full power.
  float opposes = 1;
  float hurries = 0;
};

// Eight ways in which a fight between two aircraft may go.
struct Engagements {
  // A kill is worth 1 now, and less by a factor of e after this long. Less takes more risks to end
  // a fight; more puts up with a stalemate.
  static constexpr float kPatienceS = 100;
  // Being shot down costs this, besides the kill that might have come. More runs from an even
  // fight.
  static constexpr float kLossCost = 0.8F;
  // What guns that are held on a steady target are taken to do.
  static constexpr float kKillsPerS = 1;

  Engagements Spread(size_t lane) const;
  void Fly(const Steerings& own_way, const Steerings& enemy_way, const Matchup& matchup,
           float seconds);

  Fighters own;
  Fighters enemy;
  Wide gained{};  // So far, in kills.
  // What a kill is worth by now, and 0 once either is down.
  Wide open = All(1);
};

}  // namespace sortie::pilot::wing
