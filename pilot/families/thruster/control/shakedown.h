#pragma once

#include "pilot/families/thruster/control/agility.h"

namespace sortie::pilot::thruster {

// What the first ship of a type with no strafe does to find out how it must be flown, before it
// needs to know. It keeps its throttle back to see whether it can stop, and once under way it wags
// its nose to see whether its velocity follows.
class Shakedown {
 public:
  // Call once a tick. `is_untried` counts only on the first.
  void Advance(const Agility& agility, const Motion& motion, bool is_untried, float dt_s);

  bool is_over() const { return phase_ == Phase::kOver; }
  bool holds_throttle() const { return phase_ == Phase::kThrottle; }
  float throttle() const { return is_moving_ ? -1 : 0; }
  // To add to the rate of yaw, as a share of the highest.
  float wag() const;

 private:
  enum class Phase : uint8_t { kNew, kThrottle, kGettingUnderWay, kWag, kOver };

  float time_s_ = 0;  // In this phase.
  float speed_mps_ = 0;
  Phase phase_ = Phase::kNew;
  bool is_moving_ = false;
};

}  // namespace sortie::pilot::thruster
