#pragma once

#include "pilot/space/level_view.h"

namespace sortie::pilot {

// Whether a sphere can fly straight between two points. An end that is nearer to a wall than the
// radius is let off, by less and less along the way. Adds the number of level queries to `queries`.
bool IsClearPath(const LevelView& level, const Position& from, const Position& to, float radius_m,
                 Solid solid, int* queries = nullptr);

}  // namespace sortie::pilot
