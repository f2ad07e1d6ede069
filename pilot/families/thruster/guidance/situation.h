#pragma once

#include "pilot/families/thruster/control/agility.h"
#include "pilot/sense/situation.h"

namespace sortie::pilot::thruster {

struct Situation : pilot::Situation {
  const Agility& agility;
};

}  // namespace sortie::pilot::thruster
