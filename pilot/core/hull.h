#pragma once

#include "pilot/core/wide.h"
#include "sortie/v1/vehicle.pb.h"

namespace sortie::pilot {

// The shape that holds a ship. Everything here is in the ship's own axes.
struct Hull {
  enum class Shape { kBox, kDisc, kSphere };

  explicit Hull(const v1::Hull& sheet);

  // How far it reaches along a unit direction.
  template <Number N>
  N Extent(const Triple<N>& direction) const {
    if (shape == Shape::kBox) return Abs(direction).Dot(half_size_m);
    if (shape == Shape::kSphere) return All<N>(half_size_m.x());
    return Sqrt(Square(direction.x) + Square(direction.y)) * half_size_m.x() +
           Abs(direction.z) * half_size_m.z();
  }
  float Extent(const Vec3& direction) const { return Extent(Triple<float>::All(direction)); }
  // The nearest point that is at least `inset_m` inside it.
  Vec3 Nearest(const Vec3& point, float inset_m = 0) const;

  Shape shape;
  Vec3 half_size_m;
};

// Whether the segment from `start` along `span` touches the box of that size around the origin.
bool CrossesBox(const Vec3& half_size, const Vec3& start, const Vec3& span);

}  // namespace sortie::pilot
