#pragma once

#include "pilot/families/rotor/estimator.h"

namespace sortie::pilot::rotor {

// Rocks each control until the estimator knows what it does.
class Probe {
 public:
  bool is_on(const Estimator& estimator) const;
  // What to add to the controls.
  Four Step(const Estimator& estimator, float dt_s);

 private:
  float probed_s_ = 0;
};

}  // namespace sortie::pilot::rotor
