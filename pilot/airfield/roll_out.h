// How much of a runway a landing takes, and for how long.
#pragma once

#include "pilot/airfield/airfield.h"
#include "pilot/airfield/circuit.h"

namespace sortie::pilot {

// From the threshold to a stop, with the brakes used hard.
float LandingDistance(const Runway& runway, const Lander& lander);

struct RollOut {
  // It is to be down to this, this far before its turning. Faster or later, and the tower finds it
  // too fast to take that.
  static constexpr float kExitMps = 19;
  static constexpr float kBeforeExitM = 190;

  float touch_by_m = kFar;  // From the threshold: any further, and it may not stop.
  float exit_m = 0;         // Likewise; 0 if it must stop and turn back.
  float interval_s = 0;     // From its touchdown until the next may.
};

RollOut PlanRollOut(const Airfield& airfield, const Runway& runway, const Lander& lander);

}  // namespace sortie::pilot
