#pragma once

#include <cmath>

namespace sortie::pilot::thruster {

// Plays an analog control on a pair of keys: over time, they add up to what was asked for.
class Keys {
 public:
  // Below `dead`, even one tap would do more than is wanted.
  float Press(float wanted, float dead, float dt_s) {
    if (std::abs(wanted) < dead) return owed_s_ = key_ = 0;
    if (owed_s_ * wanted < 0 && key_ * wanted < 0) owed_s_ = 0;
    const float due = wanted + owed_s_ / dt_s;
    // A key that is down stays down a little longer, which halves the tapping.
    key_ = std::abs(due) > (key_ * due > 0 ? 0.1F : 0.9F) && due * wanted > 0
               ? std::copysign(1.0F, wanted)
               : 0;
    owed_s_ += (wanted - key_) * dt_s;
    return key_;
  }

 private:
  float key_ = 0;
  float owed_s_ = 0;
};

}  // namespace sortie::pilot::thruster
