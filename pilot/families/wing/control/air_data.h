#pragma once

#include "pilot/core/air.h"
#include "pilot/core/ship.h"

namespace sortie::pilot::wing {

// An aircraft's way through the air.
struct Path {
  Vec3 right() const { return ahead.cross(top); }
  float climb() const { return std::asin(std::clamp(ahead.z(), -1.0F, 1.0F)); }
  // Level. Going straight up or down, it is where a pull would take the aircraft.
  Vec3 heading() const {
    return UnitOr(Flat(ahead), UnitOr(Flat(top) * -Sign(ahead.z()), Vec3::UnitX()));
  }
  Vec3 level_right() const { return RightOf(heading()); }
  // What `top` is when the wings are level.
  Vec3 level_top() const { return level_right().cross(ahead); }
  float BankOf(const Vec3& lift) const {
    return std::atan2(lift.dot(level_right()), lift.dot(level_top()));
  }
  float bank() const { return BankOf(top); }

  Vec3 ahead = Vec3::UnitX();
  Vec3 top = Vec3::UnitZ();  // Where its lift points.
  float speed_mps = 1;
};

// What the instruments show.
struct AirData {
  AirData() = default;
  AirData(const Ship& ship, const Air& air);

  Path path;
  Vec3 wind = Vec3::Zero();
  float alpha = 0;
  float sideslip = 0;  // Positive when it slides to the right.
  // What the pilot puts up with, rather than stand on a rudder that does little.
  float resting_sideslip = 0;
  Vec3 rates = Vec3::Zero();  // Right side down, nose up and nose right; rad/s.
  float density = 1;
  float pressure = 1;  // Dynamic pressure, against that at the sheet's stall speed.
  float slowness = 1;  // The sheet's stall speed over the true airspeed.
  // What the air and the engine do to it, in g. These take two ticks to measure.
  float load = 1;
  float rolling_load = 0;  // The part of that which is from ailerons that lift.
  float side_load = 0;
  float push = 0;
};

}  // namespace sortie::pilot::wing
