#pragma once

#include <cmath>

namespace sortie::pilot::thruster {

struct KeysTuning {
  // Hysteresis, in shares of a step's full push: a key goes down when more than the first is due,
  // and stays down while more than the second is. Closer together, it taps more often.
  float press_above = 0.9F;
  float hold_above = 0.1F;
};
inline constexpr KeysTuning kKeys;

// Plays an analog control on a pair of keys, by first-order delta-sigma modulation: what was asked
// for and not given is integrated, and added to the next step's demand. So over time the presses
// add up to what was asked for.
class Keys {
 public:
  // Below `dead`, even one tap would do more than is wanted.
  float Press(float wanted, float dead, float dt_s) {
    if (std::abs(wanted) < dead) return error_s_ = key_ = 0;
    if (error_s_ * wanted < 0 && key_ * wanted < 0) error_s_ = 0;
    const float due = wanted + error_s_ / dt_s;
    // A key that is down stays down a little longer, which halves the tapping.
    key_ =
        std::abs(due) > (key_ * due > 0 ? kKeys.hold_above : kKeys.press_above) && due * wanted > 0
            ? std::copysign(1.0F, wanted)
            : 0;
    error_s_ += (wanted - key_) * dt_s;
    return key_;
  }

 private:
  float key_ = 0;
  float error_s_ = 0;
};

}  // namespace sortie::pilot::thruster
