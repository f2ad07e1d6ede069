#include "pilot/core/hull.h"

namespace sortie::pilot {

Hull::Hull(const v1::Hull& sheet)
    : shape(!sheet.has_radius_m()  ? Shape::kBox
            : sheet.has_height_m() ? Shape::kDisc
                                   : Shape::kSphere),
      half_size_m(Vec3(sheet.length_m(), sheet.width_m(), sheet.height_m()) / 2) {
  if (shape != Shape::kBox) half_size_m.head<2>().setConstant(sheet.radius_m());
  if (shape == Shape::kSphere) half_size_m.z() = sheet.radius_m();
}

Vec3 Hull::Nearest(const Vec3& point, float inset_m) const {
  const Vec3 half = (half_size_m.array() - inset_m).max(0);
  if (shape == Shape::kBox) return point.cwiseMin(half).cwiseMax(-half);
  if (shape == Shape::kSphere) return Limited(point, half.x());
  return Limited(Flat(point), half.x()) +
         Vec3::UnitZ() * std::clamp(point.z(), -half.z(), half.z());
}

bool CrossesBox(const Vec3& half_size, const Vec3& start, const Vec3& span) {
  float enters = 0;
  float leaves = 1;
  for (int axis = 0; axis < 3; ++axis) {
    const float per_m = 1 / (std::abs(span[axis]) > 1e-9F ? span[axis] : 1e-9F);
    const float low = (-half_size[axis] - start[axis]) * per_m;
    const float high = (half_size[axis] - start[axis]) * per_m;
    enters = std::max(enters, std::min(low, high));
    leaves = std::min(leaves, std::max(low, high));
  }
  return enters <= leaves;
}

}  // namespace sortie::pilot
