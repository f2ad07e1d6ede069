#pragma once

#include <optional>

#include "pilot/space/route.h"

namespace sortie::pilot::thruster {

// Leads a rollout along a route, by pure pursuit. Places are relative to the ship.
class RouteGuide {
 public:
  // `next` is the point that ends the ship's present segment.
  RouteGuide(const Route& route, int next, const Position& ship)
      : route_(&route), next_(next), ship_(Between(route.origin, ship)) {}

  // A unit vector, or nothing once the route is behind it. `at` never goes back.
  std::optional<Vec3> CourseFrom(const Vec3& at, float lead_m) {
    const Vec3 here = ship_ + at;
    const auto& points = route_->points;
    float share = 1;
    for (; next_ < route_->size(); ++next_) {
      share = NearestShare(points[next_ - 1] - here, points[next_] - points[next_ - 1]);
      if (share < 1) break;
    }
    if (next_ == route_->size()) return std::nullopt;
    Vec3 lead = points[next_ - 1] + (points[next_] - points[next_ - 1]) * share;
    for (int i = next_; i < route_->size() && lead_m > 0; ++i) {
      const Vec3 step = points[i] - lead;
      const float length_m = step.norm();
      lead += step * std::min(1.0F, lead_m / (length_m + 1e-6F));
      lead_m -= length_m;
    }
    if (lead_m > 0) return std::nullopt;
    return UnitOr(lead - here, Vec3::UnitX());
  }

 private:
  const Route* route_;
  int next_;
  Vec3 ship_;
};

}  // namespace sortie::pilot::thruster
