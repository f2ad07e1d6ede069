#pragma once

#include "pilot/families/wing/control/setpoint.h"
#include "pilot/families/wing/guidance/situation.h"

namespace sortie::pilot::wing {

// Raises the nose before a dive would take the aircraft past its greatest speed, and lowers it
// before a climb would leave too little to fly with.
class SpeedLimits {
 public:
  // On each tick. Returns the name of the response if it has changed the setpoint, and otherwise
  // null.
  const char* Keep(const Situation& situation, Setpoint& setpoint);

 private:
  bool too_fast_ = false;
  bool too_slow_ = false;
};

}  // namespace sortie::pilot::wing
