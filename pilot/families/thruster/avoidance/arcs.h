// The geometry of danger arcs, and of the gaps between them. In space an arc is a cone.
#pragma once

#include <array>
#include <optional>
#include <span>

#include "pilot/core/math.h"

namespace sortie::pilot::thruster {

// The directions within an angle of an axis.
struct Arc {
  Arc() = default;
  Arc(const Vec3& unit_axis, float angle)
      : axis(unit_axis),
        half_angle(std::min(angle, kPi)),
        cosine(angle < kPi ? std::cos(angle) : -2) {}

  bool Holds(const Vec3& direction) const { return axis.dot(direction) > cosine; }

  Vec3 axis;
  float half_angle;
  float cosine;
};

// Something that moves in a straight line, as seen from where the ship is now.
struct Ball {
  Vec3 position;
  Vec3 velocity;
  float radius_m;  // How near the ship's centre may come to its own.
};

// Unit directions, best first.
struct Directions {
  static constexpr size_t kCapacity = 8;

  const Vec3* begin() const { return list.data(); }
  const Vec3* end() const { return list.data() + size; }

  std::array<Vec3, kCapacity> list;
  size_t size = 0;
};

class Arcs {
 public:
  // With the unit normal of a plane, there are only the directions within that plane.
  explicit Arcs(const std::optional<Vec3>& normal) : normal_(normal) {}

  // Adds the directions in which a straight flight at that speed meets the ball within the horizon.
  // That is one arc at most, or two for a ball that is faster than the ship: meeting it, and being
  // overtaken by it.
  void Add(Ball ball, float speed_mps, float horizon_s);
  void Add(const Arc& arc);

  std::span<const Arc> all() const { return {arcs_.data(), size_}; }
  bool Blocks(const Vec3& direction) const;

  // `wanted` if it is free, and free directions on the edges of the gaps, nearest to it first. The
  // first is the nearest free direction that there is. Empty when there is no gap.
  Directions Gaps(const Vec3& wanted) const;

 private:
  static constexpr size_t kCapacity = 48;

  std::optional<Vec3> normal_;
  std::array<Arc, kCapacity> arcs_;
  size_t size_ = 0;
};

}  // namespace sortie::pilot::thruster
