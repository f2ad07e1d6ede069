#pragma once

#include "pilot/families/thruster/control/agility.h"
#include "pilot/sense/situation.h"

namespace sortie::pilot::thruster {

struct Situation : pilot::Situation {
  // Of the brakes that the model promises, to plan a stop or a corner with.
  float BrakingShare() const {
    return doctrine.flying().thrust_share() * agility.Trust(motion().velocity.norm());
  }

  // The same, for a ship that moves as that forecast says, which must outlive it.
  Situation With(const Forecast& other) const {
    return {{scene, contacts, lookout, duty, self, doctrine, other, why, clock, plane, fences_for,
             sieve, gravity, zenith},
            agility};
  }
  // Its forecast, as seen from something that moves at that velocity.
  Forecast Against(const Vec3& drift) const {
    Forecast relative = forecast;
    relative.motion.velocity -= drift;
    relative.settled_velocity -= drift;
    return relative;
  }

  const Agility& agility;
};

}  // namespace sortie::pilot::thruster
