// Distances to one triangle.
#pragma once

#include <array>

#include "pilot/core/wide.h"

namespace sortie::pilot {

// It may be degenerate: a line, or a point.
using Triangle = std::array<Vec3, 3>;

// The point of the triangle that is nearest to the origin.
Vec3 NearestToOrigin(const Triangle& triangle);

struct Gap {
  float size_m;  // Negative when they overlap: how far they must move to part.
  Vec3 away;     // The unit direction in which the gap grows.
};

// Eight triangles, and a gap to each.
using Triangles = std::array<WideVec3, 3>;
struct Gaps {
  Wide size_m;
  WideVec3 away;
};

// The gap between each triangle and the volume that an axis-aligned box sweeps as its centre goes
// from -half_move to +half_move. It is never overstated, and may be understated at a corner.
// Returns early once every one of `lanes` has some gap of at least `enough_m`.
Gaps SweptBoxGaps(const Vec3& half_size, const Vec3& half_move, const Triangles& triangles,
                  float enough_m, uint32_t lanes);

// For a point, widens such a gap to the exact one where they are apart.
Gap SweptPointGap(const Vec3& half_move, const Triangle& triangle, Gap widest);

}  // namespace sortie::pilot
