// Where to split a cell so that a blocked leg no longer lies within one. The plane always passes
// between the leg's ends. It is that of the largest triangle in the way, so that walls are found
// before what stands in front of them, or failing that one across the leg.
#pragma once

#include "pilot/space/level_view.h"
#include "pilot/space/polygon.h"
#include "pilot/space/work.h"

namespace sortie::pilot {

// Nothing if a ray passes along the leg.
std::optional<Plane> PlaneOnRay(const LevelView& level, const Position& from, const Position& to,
                                float hull_radius_m, Work& work);

// For a sphere that touches something on its way along the leg.
Plane PlaneAtTouch(const LevelView& level, const Position& from, const Position& to,
                   const Position& centre, float radius_m, Work& work);

}  // namespace sortie::pilot
