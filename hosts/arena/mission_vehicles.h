// The aircraft that take off and land, and what they attack on the ground.
#pragma once

#include "hosts/arena/ship_spec.h"

namespace sortie::arena {

// The reference fighter, with a nose wheel, a tank and a magazine.
ShipSpec NoseWheelFighter();
// The same airframe with a tail wheel and every system. Its weapons are a gun, rockets and bombs,
// in that order.
ShipSpec Attacker();
// The reference bomber, with a nose wheel. Its weapons are the turret and bombs.
ShipSpec LevelBomber();
// Slow and unarmed, on fixed gear with a nose wheel.
ShipSpec Scout();

ShipSpec Truck();
ShipSpec Tank();
ShipSpec AntiAircraftGun();
// It outlasts any number of bombs.
ShipSpec RangeTarget();

}  // namespace sortie::arena
