// A rival at the controls of one of the arena's aircraft.
#pragma once

#include "hosts/arena/craft.h"
#include "hosts/arena/rival.h"

namespace sortie::arena {

Airplane AirplaneOf(const ShipSpec& spec);
Sighting Sight(const Craft& craft, const btVector3& wind);

}  // namespace sortie::arena
