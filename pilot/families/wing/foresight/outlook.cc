#include "pilot/families/wing/foresight/outlook.h"

namespace sortie::pilot::wing {

Outlook::Outlook(const Engagements& now, const Matchup& matchup, std::span<const Guess> guesses,
                 const ValueWeights& weights, float chased_cost)
    : now_(now), matchup_(matchup), weights_(weights), chased_cost_(chased_cost) {
  for (size_t i = 0; i < guesses.size(); ++i)
    guesses_.at(i).emplace(Steerings({&guesses[i].steering, 1}), guesses[i].weight);
}

Wide Outlook::Worth(const Engagements& fight) const {
  const WideVec3 apart = fight.enemy.position - fight.own.position;
  const Wide chased =
      Max(-(fight.own.ahead + fight.enemy.ahead).Dot(apart) / (2 * Max(apart.Norm(), 1)), 0);
  return fight.gained +
         fight.open * (weights_.Value(FeaturesOf(fight, matchup_)) - chased_cost_ * chased);
}

Wide Outlook::Worth(std::span<const Steering> steerings, float seconds) const {
  const Steerings own(steerings);
  Wide worth{};
  for (const auto& guess : guesses_) {
    if (!guess) break;
    Engagements fight = now_;
    fight.Fly(own, guess->first, matchup_, seconds);
    worth += guess->second * Worth(fight);
  }
  return worth;
}

Wide Outlook::ShotsWorth(std::span<const Steering> steerings, float seconds) const {
  Wide worth{};
  for (const auto& guess : guesses_) {
    if (!guess) break;
    Engagements fight = now_;
    fight.Fly(Steerings(steerings), guess->first, matchup_, seconds);
    worth += guess->second * fight.gained;
  }
  return worth;
}

Wide Outlook::DeepWorth(std::span<const Steering> steerings, float seconds) const {
  const float corner_mps = BestTurnSpeed(matchup_.own, now_.own.strain[0]);
  const int stages = static_cast<int>(std::ceil(seconds / kStageS));
  const float later_s = (seconds - kStageS) / static_cast<float>(std::max(stages - 1, 1));
  const Steerings own(steerings);
  Wide worth{};
  for (const auto& guess : guesses_) {
    if (!guess) break;
    Engagements first = now_;
    first.Fly(own, guess->first, matchup_, kStageS);
    const Wide first_worth = Worth(first);
    for (size_t lane = 0; lane < steerings.size(); ++lane) {
      const float speed_mps = steerings[lane].speed_mps;
      std::array<Steering, kWidth> next = {steerings[lane],
                                           Steering{.speed_mps = corner_mps},
                                           Steering{.follows = true},
                                           Steering{.speed_mps = 0},
                                           Steering{.tilt = kPi / 4, .speed_mps = speed_mps},
                                           Steering{.tilt = -kPi / 4, .speed_mps = speed_mps},
                                           Steering{.tilt = kPi / 2, .speed_mps = speed_mps},
                                           Steering{.tilt = -kPi / 2, .speed_mps = speed_mps}};
      Engagements fight = first.Spread(lane);
      // Each stage's estimate has errors of its own, so they are averaged.
      float sum = first_worth[lane];
      for (int stage = 1; stage < stages; ++stage) {
        fight.Fly(Steerings(next), guess->first, matchup_, later_s);
        const Wide each = Worth(fight);
        const int best = LeastLane(-each, kAllLanes);
        sum += each[best];
        fight = fight.Spread(best);
      }
      worth[lane] += guess->second * sum / static_cast<float>(stages);
    }
  }
  return worth;
}

float BestTurnSpeed(const Performance& can, float strain) {
  const Envelope& envelope = can.envelope;
  return envelope.stall_mps() *
         std::sqrt(std::min(envelope.max_g, can.tolerance.MostLoad(strain) / can.pull_share));
}

}  // namespace sortie::pilot::wing
