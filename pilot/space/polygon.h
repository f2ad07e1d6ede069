// Planes and convex polygons, in doubles, since they may reach far beyond the level.
#pragma once

#include <array>
#include <span>
#include <vector>

#include "pilot/core/math.h"

namespace sortie::pilot {

struct Plane {
  static Plane Through(const Position& point, const Position& unit_normal) {
    return {unit_normal, unit_normal.dot(point)};
  }
  // Positive in front.
  double Height(const Position& point) const { return normal.dot(point) - offset_m; }
  Plane Flipped() const { return {-normal, -offset_m}; }

  Position normal;
  double offset_m;
};

// Convex, with its corners in order.
using Polygon = std::vector<Position>;

// What lies in front of the plane, or else in it. Empty if there is nothing.
Polygon InFrontOf(const Polygon& polygon, const Plane& plane);

// The part of a plane that is in front of all the walls, as far from `near` as any level reaches.
Polygon SectionOf(const Plane& plane, std::span<const Plane> walls, const Position& near);

// The point of a polygon by which the way from `from` to `to` is shortest.
Position BestCrossing(const Polygon& polygon, const Plane& plane, const Position& from,
                      const Position& to);

inline double LengthVia(const Position& from, const Position& via, const Position& to) {
  return (via - from).norm() + (to - via).norm();
}

// One of the level's triangles. It may be degenerate: a line, or a point.
using Facet = std::array<Position, 3>;

Position NearestOn(const Facet& facet, const Position& point);
Position NearestOnSegment(const Position& from, const Position& to, const Position& point);

}  // namespace sortie::pilot
