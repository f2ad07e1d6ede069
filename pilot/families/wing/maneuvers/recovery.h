#pragma once

#include "pilot/families/wing/guidance/intent.h"
#include "pilot/families/wing/guidance/situation.h"
#include "pilot/tactics/maneuver.h"

namespace sortie::pilot::wing {

// Notices a stall or a spin. The drill that ends it is the controller's.
class Recovery {
 public:
  // As Craft::Upset. `flicked_at_s` is the last moment of a snap roll, which stalls on purpose.
  const char* Check(const Situation& situation, bool recovering, double flicked_at_s);
  Doing Describe() const;

 private:
  bool spinning_ = false;
};

bool HasStalled(const Situation& situation);
// Whether it has tried for long enough, and is about to reach the ground.
bool IsDoomed(const Situation& situation, float tried_s);

}  // namespace sortie::pilot::wing
