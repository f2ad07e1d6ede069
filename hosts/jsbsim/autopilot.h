#pragma once

#include "hosts/jsbsim/reading.h"
#include "sortie/types.h"

namespace sortie::jsbsim {

// Flies the leader of a formation. It is gentle and simple, and scales its gains by the stall speed
// alone.
class Autopilot {
 public:
  struct Wish {
    double bank_rad = 0;
    double climb_rad = 0;
    double airspeed_mps = 0;  // True.
    double most_throttle = 1;
  };

  explicit Autopilot(double stall_mps) : stall_mps_(stall_mps) {}

  // Call it on every tick.
  Controls Fly(const Reading& now, const Wish& wish);

 private:
  double stall_mps_;
  double bank_rad_ = 0;  // Follow the wish at a limited rate.
  double climb_rad_ = 0;
  double pitch_trim_ = 0;
  double roll_trim_ = 0;
  double yaw_trim_ = 0;
  double throttle_trim_ = 0.6;
};

}  // namespace sortie::jsbsim
