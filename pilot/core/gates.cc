#include "pilot/core/gates.h"

namespace sortie::pilot {

bool Gate::IsPassed(const Vec3& from_gate, const Vec3& move) const {
  if (!direction) {
    const float share = NearestShare(from_gate, move);
    return share < 1 && (from_gate + move * share).norm() <= radius_m;
  }
  const float before_m = from_gate.dot(*direction);
  const float after_m = before_m + move.dot(*direction);
  return before_m < 0 && after_m >= 0 &&
         (from_gate + move * (before_m / (before_m - after_m))).norm() <= radius_m;
}

std::optional<Gate> Gates::Next() {
  const auto* path = orders_.empty() ? nullptr : TaskOf<Order::FollowPath>(orders_.data());
  if (path == nullptr) return std::nullopt;
  const size_t index = (path->next() + taken_++) % path->points.size();
  const bool is_last = index + 1 == path->points.size();
  const Gate gate{
      path->points[index],
      path->radius_m,
      is_last ? path->direction : std::nullopt,
      orders_.front().speed_mps,
      path->due_at_s,
      is_last && (!path->loops || path->direction)
          ? kFar
          : Distance(path->points[index], path->points[(index + 1) % path->points.size()]),
      path->left_m[index]};
  if (is_last && !path->loops) {
    orders_ = orders_.subspan(1);
    taken_ = 0;
  }
  return gate;
}

}  // namespace sortie::pilot
