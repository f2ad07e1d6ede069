// Distances to one triangle.
#pragma once

#include <array>

#include "pilot/world/math.h"

namespace sortie::pilot {

// It may be degenerate: a line, or a point.
using Triangle = std::array<Vec3, 3>;

// The point of the triangle that is nearest to the origin.
Vec3 NearestToOrigin(const Triangle& triangle);

struct Gap {
  float size_m;  // Negative when they overlap: how far they must move to part.
  Vec3 away;     // The unit direction in which the gap grows.
};

// The gap between a triangle and the volume that an axis-aligned box sweeps as its centre goes from
// -half_move to +half_move. It is never overstated, and may be understated at a corner. Returns
// early with some gap of at least `enough_m`.
Gap SweptBoxGap(const Vec3& half_size, const Vec3& half_move, const Triangle& triangle,
                float enough_m);

// The same for a point, exactly where they are apart.
Gap SweptPointGap(const Vec3& half_move, const Triangle& triangle);

}  // namespace sortie::pilot
