#pragma once

#include <vector>

#include "pilot/core/ship.h"

namespace sortie::pilot {

// What each ship can do at its present altitude. It does not depend on who is looking, so it is
// worked out once for all.
class Performances {
 public:
  struct Figures {
    float top_speed_mps = 0;
    float climb_mps = 0;
  };

  void Update(const Ships& ships);
  // From its data sheet's table; or else what its pilot has learnt, or its thrusters' top speed; or
  // else the best that it has been seen to do.
  Figures Of(const Ship& ship) const;

 private:
  std::vector<std::pair<ShipHandle, Figures>> seen_;  // By slot.
};

}  // namespace sortie::pilot
