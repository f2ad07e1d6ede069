#pragma once

#include "hosts/arena/elevation.h"
#include "hosts/arena/mission.h"

namespace sortie::flightgear {

// Sets a mission down on the Earth, about the middle of the chart: its heights, which are from the
// ground, become altitudes. Returns the terrain that it takes place on, with its airfields
// levelled.
arena::Scenery::Terrain SiteMission(arena::Mission& mission, const arena::Chart& chart,
                                    arena::Elevation& elevation);

}  // namespace sortie::flightgear
