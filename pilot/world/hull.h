#pragma once

#include "pilot/world/math.h"
#include "sortie/v1/vehicle.pb.h"

namespace sortie::pilot {

// The shape that holds a ship. Everything here is in the ship's own axes.
struct Hull {
  enum class Shape { kBox, kDisc, kSphere };

  explicit Hull(const v1::Hull& sheet);

  // How far it reaches along a unit direction.
  float Extent(const Vec3& direction) const {
    if (shape == Shape::kBox) return direction.cwiseAbs().dot(half_size_m);
    if (shape == Shape::kSphere) return half_size_m.x();
    return direction.head<2>().norm() * half_size_m.x() + std::abs(direction.z()) * half_size_m.z();
  }
  // The nearest point that is at least `inset_m` inside it.
  Vec3 Nearest(const Vec3& point, float inset_m = 0) const;

  Shape shape;
  Vec3 half_size_m;
};

// Whether the segment from `start` along `span` touches the box of that size around the origin.
bool CrossesBox(const Vec3& half_size, const Vec3& start, const Vec3& span);

}  // namespace sortie::pilot
