#pragma once

#include <LinearMath/btTransform.h>

#include "hosts/arena/ship_spec.h"
#include "sortie/types.h"

namespace sortie::arena {

// One ship, as the game knows it.
struct Craft {
  const btVector3& position() const { return pose.getOrigin(); }
  btVector3 nose() const { return pose.getBasis().getColumn(0); }

  // Changes the velocity and the spin as the controls do over a short time.
  void Thrust(double dt_s);

  ShipId id = 0;
  uint32_t team = 1;
  ShipSpec spec;
  btTransform pose = btTransform::getIdentity();
  btVector3 velocity{0, 0, 0};
  btVector3 spin{0, 0, 0};  // World axes, rad/s.
  double health = 1;
  Controls controls;

  // Where the actuators have got to, along and about the ship's axes.
  btVector3 push{0, 0, 0};
  btVector3 twist{0, 0, 0};
  double reload_s = 0;
};

}  // namespace sortie::arena
