// Rocks each control until the estimator knows what it does.
#pragma once

#include "pilot/families/rotor/estimator.h"

namespace sortie::pilot::rotor {

bool IsProbing(const Estimator& estimator);
// What to add to the controls.
Four Probe(const Estimator& estimator);

}  // namespace sortie::pilot::rotor
