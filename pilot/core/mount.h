#pragma once

#include "pilot/core/math.h"
#include "sortie/v1/vehicle.pb.h"

namespace sortie::pilot {

inline Vec3 BodyFromOffset(const v1::Offset& offset) {
  return {offset.forward_m(), -offset.right_m(), offset.up_m()};
}

// A direction in a ship's axes: to the left of the nose, and then up; radians.
struct Bearing {
  static Bearing Of(const Vec3& direction) {
    return {Atan2(direction.y(), direction.x()), Atan2(direction.z(), direction.head<2>().norm())};
  }
  Vec3 Direction() const {
    if (yaw == 0 && pitch == 0) return Vec3::UnitX();
    return {std::cos(yaw) * std::cos(pitch), std::sin(yaw) * std::cos(pitch), std::sin(pitch)};
  }

  float yaw = 0;
  float pitch = 0;
};

// One weapon on a ship. A fixed one is a turret that cannot turn.
struct Mount {
  explicit Mount(const v1::Weapon& sheet);

  bool has_trigger() const { return kind == v1::Weapon::kGun || kind == v1::Weapon::kBeam; }
  bool is_aimed() const { return has_trigger() || kind == v1::Weapon::kLauncher; }
  // For the ground alone, and aimed with the whole aircraft.
  bool is_store() const { return kind == v1::Weapon::kRockets || kind == v1::Weapon::kBombs; }
  bool is_along_nose() const { return !is_turret && rest.yaw == 0 && rest.pitch == 0; }

  // The nearest bearing within the middle `share` of its arcs.
  Bearing Limit(const Bearing& wanted, float share = 1) const;
  // Where it has got to after turning for a while, never through the part that is closed to it.
  Bearing Slew(const Bearing& from, const Bearing& wanted, float dt_s) const;

  v1::Weapon::KindCase kind;
  Vec3 muzzle;
  Bearing rest;
  bool is_turret;
  float yaw_arc;
  float min_pitch;
  float max_pitch;
  float turn_rate;
  float round_mps = 1e9F;  // Only a gun needs lead.
  bool inherits_velocity;
  float drag_per_s;
  bool falls;
  float min_range_m;
  float range_m;
  float lock_cone;
  float lock_s;
};

}  // namespace sortie::pilot
