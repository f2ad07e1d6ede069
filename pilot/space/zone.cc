#include "pilot/space/zone.h"

namespace sortie::pilot {

bool Zone::Holds(const Position& point) const {
  const Vec3 local = orientation.conjugate() * Between(position, point);
  if (shape == v1::Zone::kBoxSize) return (local.cwiseAbs().array() <= half_size_m.array()).all();
  return local.norm() <= half_size_m.x() &&
         (shape != v1::Zone::kCone || AngleBetween(local, Vec3::UnitX()) <= half_angle);
}

std::optional<Zone::Stretch> Zone::Cross(const Position& from, const Vec3& move) const {
  const Vec3 start = orientation.conjugate() * Between(position, from);
  const Vec3 span = orientation.conjugate() * move;
  Stretch stretch{0, 1};
  const auto clip = [&](float a, float b) {
    stretch = {std::max(stretch.enters, std::min(a, b)), std::min(stretch.leaves, std::max(a, b))};
  };
  if (shape == v1::Zone::kBoxSize) {
    for (int axis = 0; axis < 3; ++axis) {
      const float per_m = 1 / (std::abs(span[axis]) > 1e-9F ? span[axis] : 1e-9F);
      clip((-half_size_m[axis] - start[axis]) * per_m, (half_size_m[axis] - start[axis]) * per_m);
    }
  } else {
    const float length2 = std::max(span.squaredNorm(), 1e-12F);
    const float middle = -start.dot(span) / length2;
    const float spare = Square(half_size_m.x()) - (start + span * middle).squaredNorm();
    if (spare < 0) return std::nullopt;
    clip(middle - std::sqrt(spare / length2), middle + std::sqrt(spare / length2));
  }
  return stretch.enters <= stretch.leaves ? std::optional(stretch) : std::nullopt;
}

Position Zone::WayOut(const Position& point, float margin_m, int fixed) const {
  const bool inwards = kind == v1::Zone::KIND_KEEP_IN;
  const Vec3 half = (half_size_m.array() + (inwards ? -margin_m : margin_m)).max(0);
  Vec3 offset = Between(position, point);
  if (shape != v1::Zone::kBoxSize) {
    if (fixed >= 0) offset[fixed] = 0;
    return Moved(position, UnitOr(offset, Vec3::Unit((fixed + 1) % 3)) * half.x());
  }
  Vec3 local = orientation.conjugate() * offset;
  if (inwards) return Moved(position, orientation * local.cwiseMin(half).cwiseMax(-half));
  Vec3 depth_m = half - local.cwiseAbs();
  if (fixed >= 0)
    depth_m +=
        kFar * (orientation.conjugate() * Vec3::Unit(fixed)).cwiseAbs().array().round().matrix();
  int axis = 0;
  depth_m.minCoeff(&axis);
  local[axis] = std::copysign(half[axis], local[axis]);
  return Moved(position, orientation * local);
}

}  // namespace sortie::pilot
