#pragma once

#include "pilot/families/wing/control/envelope.h"
#include "pilot/sense/situation.h"

namespace sortie::pilot::wing {

struct Situation : pilot::Situation {
  const Path& path() const { return air.path; }

  const AirData& air;
  const Envelope& envelope;
  float past_stall;  // Negative while the wing flies.
  bool in_combat;    // As of its last decision.
  float strain = 0;  // See GTolerance.
};

}  // namespace sortie::pilot::wing
