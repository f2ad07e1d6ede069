#pragma once

#include <cstdint>
#include <utility>

#include "pilot/core/math.h"

namespace sortie::pilot {

// Notices a state that has stopped getting nearer to what it is for.
class Headway {
 public:
  // `step` tells one thing to get near to from the next. Returns for how long `left_m` has not
  // fallen by `enough_m`.
  float StalledFor(uint32_t step, float left_m, float enough_m, double now_s) {
    if (std::exchange(step_, step) != step || left_m < least_m_ - enough_m) {
      least_m_ = left_m;
      gained_at_s_ = now_s;
    }
    return static_cast<float>(now_s - gained_at_s_);
  }

 private:
  uint32_t step_ = ~0U;
  float least_m_ = kFar;
  double gained_at_s_ = kNever;
};

}  // namespace sortie::pilot
