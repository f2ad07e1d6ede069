#pragma once

#include <span>

#include "pilot/families/wing/foresight/value.h"

namespace sortie::pilot::wing {

// One thing that the enemy may do.
struct Guess {
  Steering steering;
  float weight = 1;
};

// What the ways of flying from one moment in a fight are worth, in kills: the shots of a rollout
// and the value of where it ends, over the guesses at the enemy.
class Outlook {
 public:
  // A rollout holds one steering for this long. The value is fitted for the same.
  static constexpr float kStageS = 2;
  static constexpr size_t kMostGuesses = 3;

  // All lanes of `now` are alike. The guesses' weights add up to 1. `chased_cost` is taken off the
  // value of having the enemy dead astern, and less of it as either turns.
  Outlook(const Engagements& now, const Matchup& matchup, std::span<const Guess> guesses,
          const ValueWeights& weights, float chased_cost = 0);

  // Of up to eight steerings, each held for `seconds`.
  Wide Worth(std::span<const Steering> steerings, float seconds) const;
  // The part of that which the shots of the rollout make.
  Wide ShotsWorth(std::span<const Steering> steerings, float seconds) const;
  // The same for one stage, after which each goes on in the best of a few ways, a stage at a time.
  Wide DeepWorth(std::span<const Steering> steerings, float seconds) const;

 private:
  Wide Worth(const Engagements& fight) const;

  const Engagements& now_;
  const Matchup& matchup_;
  const ValueWeights& weights_;
  float chased_cost_;
  std::array<std::optional<std::pair<Steerings, float>>, kMostGuesses> guesses_;
};

// The corner speed for the load that it can bear now.
float BestTurnSpeed(const Performance& can, float strain);

}  // namespace sortie::pilot::wing
