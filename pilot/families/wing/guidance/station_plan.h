#pragma once

#include <array>
#include <optional>

#include "pilot/families/wing/guidance/intent.h"
#include "pilot/families/wing/guidance/situation.h"

namespace sortie::pilot::wing {

// Keeps an aircraft as near to its place in a formation as its wing and its engine allow, when they
// cannot hold it there: inside a turn that is too tight, outside one that is too fast, or while it
// has speed to lose. It plans bank, pull and power for the next seconds, so it goes wide or high
// where it would overshoot, cuts inside or goes low where it would lag, and stays off its
// neighbours.
class StationPlan {
 public:
  static constexpr int kKnots = 5;
  // At each knot: lift to the right and upwards in g, and the share of full power.
  using Controls = Eigen::Matrix<float, 3, kKnots>;

  // Call at each decision. Nothing while the place can simply be held, or is still far off.
  std::optional<Intent> Fly(const Situation& situation, const Ship& leader, const Vec3& place);

 private:
  // Makes an intent of what is to be flown now. It would be `past_m` ahead of its place soon.
  Intent Carry(const Situation& situation, float past_m);

  Controls controls_ = Controls::Zero();
  Vec3 flown_ = Vec3::Zero();
  float slip_side_ = 1;
  double planned_at_s_ = kNever;
};

}  // namespace sortie::pilot::wing
