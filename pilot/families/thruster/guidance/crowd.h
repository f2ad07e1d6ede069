#pragma once

#include "pilot/families/thruster/guidance/intent.h"
#include "pilot/families/thruster/guidance/situation.h"

namespace sortie::pilot::thruster {

// In a fight nobody's course can be counted on, so among many ships a pilot keeps to a speed from
// which it could stop in the room between them.
class Crowd {
 public:
  void SlowFor(const Situation& situation, Intent& intent);

 private:
  void Look(const Situation& situation);

  double due_at_s_ = kNever;
  Vec3 velocity_ = Vec3::Zero();  // Of the crowd as a whole.
  float safe_mps_ = kFar;         // Against that.
};

}  // namespace sortie::pilot::thruster
