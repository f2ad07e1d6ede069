#pragma once

#include <vector>

namespace sortie::pilot {

// The aircraft that count on one airfield, by when their fuel runs out. Those that would need the
// runway at the same time must come back sooner, one landing apart.
class FuelQueue {
 public:
  // The time that is allowed for each landing. Less, and the last of a queue eats its reserve.
  static constexpr float kLandingS = 70;

  // Each says on every round how long it can fly before its reserve.
  void Add(float spare_s) { heard_.push_back(spare_s); }
  void EndRound();
  // How much sooner than that it should land, going by the last round.
  float AllowanceFor(float spare_s) const;

 private:
  std::vector<float> heard_;
  std::vector<float> spare_s_;  // In rising order,
  std::vector<float> lands_s_;  // and the latest that each can land.
};

}  // namespace sortie::pilot
