#pragma once

#include "pilot/families/wing/control/rate_loop.h"

namespace sortie::pilot::wing {

// Excitation for one axis's fit: a small square wave on its control, until that is identified. It
// starts at the size that the first guess calls for, and grows for as long as nothing is felt.
class Probe {
 public:
  // What to add to the stick, `flown_s` into the flight. `axis` is roll, pitch or yaw, from 0.
  float Nudge(int axis, const RateLoop& loop, const AirData& air, float flown_s);
  bool is_on() const { return side_ != 0; }

 private:
  float side_ = 0;
  float stick_ = 0;
  float felt_ = 0;  // The strongest jolt since it last changed sides.
};

}  // namespace sortie::pilot::wing
