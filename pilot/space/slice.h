#pragma once

#include "pilot/space/triangle.h"

namespace sortie::pilot {

// The layer of space that a planar ship's hull moves in.
struct Slice {
  // Calls `visit` with the pieces of the triangle that lie in the layer, pressed flat into its
  // middle. The triangle and the pieces are relative to `centre`.
  template <class Visit>
  void Cut(const Position& centre, const Triangle& triangle, Visit visit) const {
    const auto middle = static_cast<float>(at_m - centre[axis]);
    std::array<Vec3, 9> outline;
    size_t size = 0;
    for (size_t i = 0; i < 3; ++i) {
      const Vec3& from = triangle[i];
      const Vec3 edge = triangle[(i + 1) % 3] - from;
      const float height = from[axis] - middle;
      if (std::abs(height) <= half_m) outline[size++] = from;
      for (const float side : {-1.0F, 1.0F}) {
        const float share = (std::copysign(half_m, edge[axis]) * side - height) / edge[axis];
        if (share > 0 && share < 1) outline[size++] = from + edge * share;
      }
    }
    for (size_t i = 0; i < size; ++i) outline[i][axis] = middle;
    for (size_t i = 2; i < std::max<size_t>(size, 3) && size > 0; ++i)
      visit(
          Triangle{outline[0], outline[std::min(i - 1, size - 1)], outline[std::min(i, size - 1)]});
  }

  int axis;  // The plane's normal.
  double at_m;
  float half_m;
};

}  // namespace sortie::pilot
