#pragma once

#include "pilot/families/thruster/control/agility.h"
#include "pilot/sense/situation.h"

namespace sortie::pilot::thruster {

struct Situation : pilot::Situation {
  // Of the brakes that the model promises, to plan a stop or a corner with.
  float BrakingShare() const {
    return doctrine.flying().thrust_share() * agility.Trust(motion().velocity.norm());
  }

  const Agility& agility;
};

}  // namespace sortie::pilot::thruster
