#include "pilot/world/triangle.h"

namespace sortie::pilot {

Vec3 NearestToOrigin(const Triangle& triangle) {
  const auto& [a, b, c] = triangle;
  const Vec3 normal = (b - a).cross(c - a);
  const float area2 = normal.squaredNorm();
  Vec3 nearest = a;
  bool over_face = area2 > 1e-12F;
  for (size_t i = 0; i < 3; ++i) {
    const Vec3& start = triangle[i];
    const Vec3 edge = triangle[(i + 1) % 3] - start;
    if (area2 > 1e-12F && start.cross(edge).dot(normal) >= 0) continue;
    over_face = false;
    const Vec3 on_edge = start + edge * NearestShare(start, edge);
    if (on_edge.squaredNorm() < nearest.squaredNorm()) nearest = on_edge;
  }
  return over_face ? Vec3(normal * (normal.dot(a) / area2)) : nearest;
}

// The widest gap along any of the axes that can separate the two convex shapes.
Gap SweptBoxGap(const Vec3& half_size, const Vec3& half_move, const Triangle& triangle,
                float enough_m) {
  const Vec3 low = triangle[0].cwiseMin(triangle[1]).cwiseMin(triangle[2]);
  const Vec3 high = triangle[0].cwiseMax(triangle[1]).cwiseMax(triangle[2]);
  Eigen::Index face = 0;
  Gap widest{(low.cwiseMax(-high) - half_size - half_move.cwiseAbs()).maxCoeff(&face),
             Vec3::Zero()};
  widest.away[face] = low[face] > -high[face] ? -1 : 1;
  if (widest.size_m >= enough_m) return widest;

  const auto is_enough = [&](const Vec3& axis) {
    const float length2 = axis.squaredNorm();
    if (length2 < 1e-10F) return false;
    const Vec3 along(axis.dot(triangle[0]), axis.dot(triangle[1]), axis.dot(triangle[2]));
    const float ahead = along.minCoeff();
    const float behind = -along.maxCoeff();
    const float reach = half_size.dot(axis.cwiseAbs()) + std::abs(half_move.dot(axis));
    const float per_length = 1 / std::sqrt(length2);
    const float size_m = (std::max(ahead, behind) - reach) * per_length;
    if (size_m > widest.size_m)
      widest = {size_m, axis * (ahead > behind ? -per_length : per_length)};
    return size_m >= enough_m;
  };

  const std::array<Vec3, 3> edges = {triangle[1] - triangle[0], triangle[2] - triangle[1],
                                     triangle[0] - triangle[2]};
  if (is_enough(edges[0].cross(edges[1]))) return widest;
  for (int i = 0; i < 3; ++i) {
    if (is_enough(half_move.cross(Vec3::Unit(i)))) return widest;
  }
  for (const Vec3& edge : edges) {
    if (is_enough(edge.cross(half_move))) return widest;
    for (int i = 0; i < 3; ++i) {
      if (is_enough(edge.cross(Vec3::Unit(i)))) return widest;
    }
  }
  return widest;
}

// Where they do not cross, the nearest points include an end of the move or a point of an edge.
Gap SweptPointGap(const Vec3& half_move, const Triangle& triangle) {
  Gap widest = SweptBoxGap(Vec3::Zero(), half_move, triangle, kFar);
  const auto try_direction = [&](const Vec3& towards) {
    const Vec3 axis = UnitOr(towards, Vec3::UnitX());
    const float size_m =
        std::min({axis.dot(triangle[0]), axis.dot(triangle[1]), axis.dot(triangle[2])}) -
        std::abs(axis.dot(half_move));
    if (size_m > widest.size_m) widest = {size_m, -axis};
  };
  for (const Vec3& end : {half_move, Vec3(-half_move)})
    try_direction(NearestToOrigin({triangle[0] - end, triangle[1] - end, triangle[2] - end}));
  const Vec3 along = UnitOr(half_move, Vec3::Zero());
  for (const Vec3& corner : triangle) try_direction(Across(corner, along));
  return widest;
}

}  // namespace sortie::pilot
