#include "pilot/space/triangle.h"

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
[[gnu::flatten]] Gaps SweptBoxGaps(const Vec3& half_size, const Vec3& half_move,
                                   const Triangles& triangles, float enough_m, uint32_t lanes) {
  const WideVec3& a = triangles[0];
  const WideVec3& b = triangles[1];
  const WideVec3& c = triangles[2];
  const WideVec3 move = WideVec3::All(half_move);
  const WideVec3 size = WideVec3::All(half_size);
  Gaps widest{All(-kFar), {}};
  const auto note = [&](const WideVec3& axis, Wide low, Wide high, Wide reach, Wide length2) {
    const Wide per_length = 1 / Sqrt(Max(length2, 1e-10F));
    const Wide size_m = (Max(low, -high) - reach) * per_length;
    const Mask wider = (size_m > widest.size_m) & (length2 >= 1e-10F);
    widest.size_m = wider ? size_m : widest.size_m;
    widest.away = Choose(wider, axis * (low > -high ? -per_length : per_length), widest.away);
  };
  const auto try_axis = [&](const WideVec3& axis) {
    const WideVec3 along{axis.Dot(a), axis.Dot(b), axis.Dot(c)};
    note(axis, -(-along).Largest(), along.Largest(), Abs(axis).Dot(size) + Abs(axis.Dot(move)),
         axis.Dot(axis));
  };
  // The three axes across both a line and one of the box's edges. They have only two components.
  const auto try_across = [&](const WideVec3& line, const auto&... corners) {
    const auto try_pair = [&](Wide WideVec3::*u, Wide WideVec3::*v) {
      const auto along = [&](const WideVec3& point) {
        return line.*v * point.*u - line.*u * point.*v;
      };
      WideVec3 axis{};
      axis.*u = line.*v;
      axis.*v = -(line.*u);
      Wide low = All(kFar);
      Wide high = All(-kFar);
      ((low = Min(low, along(corners)), high = Max(high, along(corners))), ...);
      note(axis, low, high, Abs(line.*v) * size.*u + Abs(line.*u) * size.*v + Abs(along(move)),
           Square(line.*u) + Square(line.*v));
    };
    try_pair(&WideVec3::y, &WideVec3::z);
    try_pair(&WideVec3::z, &WideVec3::x);
    try_pair(&WideVec3::x, &WideVec3::y);
  };
  const auto is_enough = [&] { return (Bits(widest.size_m < enough_m) & lanes) == 0; };

  const WideVec3 low = Min(Min(a, b), c);
  const WideVec3 high = Max(Max(a, b), c);
  const WideVec3 reach = size + Abs(move);
  note(WideVec3::All(Vec3::UnitX()), low.x, high.x, reach.x, All(1));
  note(WideVec3::All(Vec3::UnitY()), low.y, high.y, reach.y, All(1));
  note(WideVec3::All(Vec3::UnitZ()), low.z, high.z, reach.z, All(1));
  if (is_enough()) return widest;
  const std::array<WideVec3, 3> edges = {b - a, c - b, a - c};
  try_axis(edges[0].Cross(edges[1]));
  const bool moves = !half_move.isZero(0);
  if (moves) try_across(move, a, b, c);
  for (size_t i = 0; i < edges.size() && !is_enough(); ++i) {
    if (moves) try_axis(edges[i].Cross(move));
    // Along an axis across an edge, its two ends are at one place.
    try_across(edges[i], triangles[i], triangles[(i + 2) % 3]);
  }
  return widest;
}

// Where they do not cross, the nearest points include an end of the move or a point of an edge.
Gap SweptPointGap(const Vec3& half_move, const Triangle& triangle, Gap widest) {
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
