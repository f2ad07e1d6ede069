#pragma once

#include "pilot/families/rotor/estimator.h"

namespace sortie::pilot::rotor {

// Works the controls while the craft touches the ground, which hides what they do.
class Skids {
 public:
  explicit Skids(float radius_m) : radius_m_(radius_m) {}

  // From the last collective, it comes to rest or else gets light.
  Four Step(const Estimator& estimator, float collective, bool rests, float dt_s);
  void Leave() { swing_.setZero(); }

 private:
  float radius_m_;
  Four swing_ = Four::Zero();  // Since it began to lift.
};

}  // namespace sortie::pilot::rotor
