#pragma once

#include "pilot/families/wing/control/setpoint.h"
#include "pilot/families/wing/guidance/situation.h"

namespace sortie::pilot::wing {

// Turns early from a missile that is still far off: away if that may outlast it, and otherwise
// abeam, where it must turn hardest. Traffic makes the last dodge.
class MissileRun {
 public:
  // At each decision.
  void Check(const Situation& situation);

  // Null while it need not run.
  const char* response() const { return response_; }
  Setpoint Run(const Situation& situation) const;

 private:
  const char* response_ = nullptr;
  Vec3 heading_ = Vec3::UnitX();
  double threatened_at_s_ = kNever;
};

}  // namespace sortie::pilot::wing
