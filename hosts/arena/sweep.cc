#include "hosts/arena/sweep.h"

#include <algorithm>
#include <array>
#include <cmath>

namespace sortie::arena {
namespace {

using Directions = std::array<btVector3, 3>;

Directions AxesOf(const btTransform& pose) {
  const btMatrix3x3& basis = pose.getBasis();
  return {basis.getColumn(0), basis.getColumn(1), basis.getColumn(2)};
}

double Reach(const Sweep& box, const btVector3& axis) {
  return (axis * box.end.getBasis()).absolute().dot(box.half_size);
}

// By separating axes: two convex solids touch while their shadows overlap on every one.
// `shadow` gives the other's least and greatest extent along an axis, from the sweep's end.
template <class Shadow>
bool Overlap(const Sweep& sweep, std::span<const btVector3> normals, const Directions& edges,
             const Shadow& shadow) {
  double first = -1;  // In moves, from the end.
  double last = 0;
  const auto overlaps = [&](const btVector3& axis) {
    if (axis.length2() < 1e-12) return true;
    const auto [least, most] = shadow(axis);
    const double reach = Reach(sweep, axis);
    const double move = sweep.move.dot(axis);
    if (std::abs(move) < 1e-12) return least <= reach && most >= -reach;
    const double enters = (least - reach) / move;
    const double leaves = (most + reach) / move;
    first = std::max(first, std::min(enters, leaves));
    last = std::min(last, std::max(enters, leaves));
    return first <= last;
  };
  return std::ranges::all_of(normals, overlaps) &&
         std::ranges::all_of(AxesOf(sweep.end), [&](const btVector3& own) {
           return overlaps(own) && std::ranges::all_of(edges, [&](const btVector3& edge) {
                    return overlaps(own.cross(edge));
                  });
         });
}

}  // namespace

Box Sweep::Bounds() const {
  const btVector3 centre = end.getOrigin() - move / 2;
  const btVector3 reach = end.getBasis().absolute() * half_size + move.absolute() / 2;
  return {centre - reach, centre + reach};
}

bool Sweep::Touches(std::span<const btVector3, 3> triangle) const {
  const Directions edges = {triangle[1] - triangle[0], triangle[2] - triangle[1],
                            triangle[0] - triangle[2]};
  return Overlap(*this, std::array{edges[0].cross(edges[1])}, edges, [&](const btVector3& axis) {
    const auto along = [&](size_t i) { return (triangle[i] - end.getOrigin()).dot(axis); };
    return std::minmax({along(0), along(1), along(2)});
  });
}

bool Sweep::Touches(const Box& box) const {
  return Touches(Sweep{btTransform(btMatrix3x3::getIdentity(), (box.low + box.high) / 2),
                       (box.high - box.low) / 2,
                       {0, 0, 0}});
}

bool Sweep::Touches(const Scenery::Ball& ball) const {
  // The distance from a box is convex along a line, so the search closes in on its least.
  const auto gap_m = [&](double back) {
    btVector3 outside = end.invXform(ball.centre + move * back).absolute() - half_size;
    outside.setMax({0, 0, 0});
    return outside.length() - ball.radius_m;
  };
  double low = 0;
  double high = 1;
  while (gap_m(low) > 0) {
    if (gap_m(low) > (high - low) * move.length() || high - low < 1e-4) return false;
    const double third = (high - low) / 3;
    if (gap_m(low + third) < gap_m(high - third)) {
      high -= third;
    } else {
      low += third;
    }
  }
  return true;
}

bool Sweep::Touches(const Sweep& other) const {
  const Directions axes = AxesOf(other.end);
  return Overlap({end, half_size, move - other.move}, axes, axes, [&](const btVector3& axis) {
    const double centre = (other.end.getOrigin() - end.getOrigin()).dot(axis);
    const double reach = Reach(other, axis);
    return std::pair(centre - reach, centre + reach);
  });
}

}  // namespace sortie::arena
