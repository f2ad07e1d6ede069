#pragma once

#include <optional>
#include <string>

#include "pilot/core/math.h"
#include "sortie/v1/conditions.pb.h"

namespace sortie::pilot {

// The protocol's zone, checked and in the pilot's frame.
struct Zone {
  // The part of a move that lies inside a box or a sphere, as shares of the move.
  struct Stretch {
    float enters;
    float leaves;
  };

  bool Holds(const Position& point) const;
  std::optional<Stretch> Cross(const Position& from, const Vec3& move) const;

  bool is_fence() const {
    return kind == v1::Zone::KIND_KEEP_IN || kind == v1::Zone::KIND_KEEP_OUT;
  }
  bool Forbids(uint32_t ship_team, const Position& point) const {
    return is_fence() && (team == 0 || team == ship_team) &&
           Holds(point) == (kind == v1::Zone::KIND_KEEP_OUT);
  }
  // From a forbidden point to the nearest that is `margin_m` on the right side, without moving
  // along the axis `fixed`, unless that is negative.
  Position WayOut(const Position& point, float margin_m, int fixed) const;

  std::string name;
  v1::Zone::Kind kind;
  v1::Zone::ShapeCase shape;
  Position position;
  Quat orientation;
  Vec3 half_size_m;  // A sphere's radius, or a cone's length, is in x.
  float half_angle = 0;
  uint32_t team = 0;
  float visibility_m = 0;
  float gravity_mps2 = 0;
};

}  // namespace sortie::pilot
