#pragma once

#include <array>

#include "pilot/core/math.h"

namespace sortie::pilot::wing {

// Moves the controls no faster than an arm can, and notices when one of them is being swung to and
// fro. It then eases that control with a lag, which the loops are to allow for as a delay.
class Hands {
 public:
  // Roll, pitch, yaw and throttle.
  using Positions = Eigen::Array4f;
  static constexpr int kThrottle = 3;

  struct Occasion {
    float travel_s;  // From the centre to a stop.
    // Nothing calls for quick changes, so even a slow swing is an oscillation.
    bool is_calm;
    bool probes;  // The swings are meant.
  };

  Positions Move(const Positions& wanted, const Occasion& occasion, float dt_s);
  // For a tick on which the controls are worked some other way.
  void Put(const Positions& positions) {
    positions_ = positions;
    is_holding_ = true;
  }

  float easing_s(int control) const { return easing_s_[control]; }
  void SetEasing(int control, float easing_s);

 private:
  // One control's way since it last turned back.
  struct Stroke {
    float furthest = 0;
    float direction = 1;
    float age_s = 0;
    int quick_ones = 0;  // In a row, before this one.
  };

  // Returns whether it has just added another swing to an oscillation.
  bool Swings(int control, float longest_s, float dt_s);

  Positions positions_ = Positions::Zero();
  Positions easing_s_ = Positions::Zero();
  std::array<Stroke, 4> strokes_;
  bool is_holding_ = false;
};

}  // namespace sortie::pilot::wing
