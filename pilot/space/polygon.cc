#include "pilot/space/polygon.h"

#include <limits>

namespace sortie::pilot {
namespace {

constexpr double kBeyondAnyLevelM = 1e9;
// Above the rounding of a corner that is so far out.
constexpr double kInPlaneM = 1e-5;

bool IsOver(std::span<const Position> corners, const Position& normal, const Position& point) {
  bool left = false;
  bool right = false;
  for (size_t i = 0; i < corners.size(); ++i) {
    const Position& next = corners[i + 1 < corners.size() ? i + 1 : 0];
    const double side = (next - corners[i]).cross(point - corners[i]).dot(normal);
    left = left || side > 0;
    right = right || side < 0;
  }
  return left != right;
}

// With both ends turned about the edge into one plane, the shortest way is straight.
Position BestOnEdge(const Position& start, const Position& end, const Position& from,
                    const Position& to) {
  const double length_m = (end - start).norm();
  if (length_m < kInPlaneM) return start;
  const Position along = (end - start) / length_m;
  const double from_m = along.dot(from - start);
  const double to_m = along.dot(to - start);
  const double from_off_m = (from - start - along * from_m).norm();
  const double to_off_m = (to - start - along * to_m).norm();
  const double best_m = from_m + (to_m - from_m) * from_off_m / (from_off_m + to_off_m + kInPlaneM);
  return start + along * std::clamp(best_m, 0.0, length_m);
}

}  // namespace

Polygon InFrontOf(const Polygon& polygon, const Plane& plane) {
  bool in_front = false;
  bool behind = false;
  for (const Position& corner : polygon) {
    in_front = in_front || plane.Height(corner) > kInPlaneM;
    behind = behind || plane.Height(corner) < -kInPlaneM;
  }
  if (!behind) return polygon;
  Polygon part;
  if (!in_front) return part;
  part.reserve(polygon.size() + 1);
  for (size_t i = 0; i < polygon.size(); ++i) {
    const Position& next = polygon[i + 1 < polygon.size() ? i + 1 : 0];
    const double height_m = plane.Height(polygon[i]);
    const double next_m = plane.Height(next);
    if (height_m >= 0) part.push_back(polygon[i]);
    if (height_m * next_m < 0)
      part.emplace_back(polygon[i] + (next - polygon[i]) * (height_m / (height_m - next_m)));
  }
  return part;
}

Polygon SectionOf(const Plane& plane, std::span<const Plane> walls, const Position& near) {
  const Position centre = near - plane.normal * plane.Height(near);
  const Position across = plane.normal.unitOrthogonal() * kBeyondAnyLevelM;
  const Position up = plane.normal.cross(across);
  Polygon section = {centre - across - up, centre + across - up, centre + across + up,
                     centre - across + up};
  for (const Plane& wall : walls) section = InFrontOf(section, wall);
  return section;
}

Position BestCrossing(const Polygon& polygon, const Plane& plane, const Position& from,
                      const Position& to) {
  const double from_m = std::abs(plane.Height(from));
  Position best = from + (to - from) * (from_m / (from_m + std::abs(plane.Height(to)) + kInPlaneM));
  best -= plane.normal * plane.Height(best);
  if (IsOver(polygon, plane.normal, best)) return best;
  double shortest_m = std::numeric_limits<double>::infinity();
  for (size_t i = 0; i < polygon.size(); ++i) {
    const Position point =
        BestOnEdge(polygon[i], polygon[i + 1 < polygon.size() ? i + 1 : 0], from, to);
    const double length_m = LengthVia(from, point, to);
    if (length_m >= shortest_m) continue;
    shortest_m = length_m;
    best = point;
  }
  return best;
}

Position NearestOnSegment(const Position& from, const Position& to, const Position& point) {
  const Position span = to - from;
  return from + span * std::clamp(span.dot(point - from) / (span.squaredNorm() + 1e-18), 0.0, 1.0);
}

Position NearestOn(const Facet& facet, const Position& point) {
  const Position normal = (facet[1] - facet[0]).cross(facet[2] - facet[0]);
  if (normal.squaredNorm() > 1e-12 && IsOver(facet, normal, point))
    return point - normal * (normal.dot(point - facet[0]) / normal.squaredNorm());
  Position nearest = facet[0];
  for (size_t i = 0; i < 3; ++i) {
    const Position on_edge = NearestOnSegment(facet[i], facet[(i + 1) % 3], point);
    if ((on_edge - point).squaredNorm() < (nearest - point).squaredNorm()) nearest = on_edge;
  }
  return nearest;
}

}  // namespace sortie::pilot
