#include "pilot/core/vehicle.h"

#include <utility>

#include "pilot/core/air.h"

namespace sortie::pilot {
namespace {

v1::Thrusters DriveOf(const v1::VehicleType& sheet) {
  if (!sheet.has_planar()) return sheet.thrusters();
  const v1::Planar& planar = sheet.planar();
  v1::Thrusters drive;
  drive.set_cruise_speed_mps(planar.cruise_speed_mps());
  drive.set_boost_speed_mps(planar.boost_speed_mps());
  *drive.mutable_throttle() = planar.throttle();
  if (planar.has_strafe_right()) *drive.mutable_strafe_right() = planar.strafe_right();
  *drive.mutable_yaw() = planar.yaw();
  drive.set_lag_s(planar.lag_s());
  drive.set_drag_per_s(planar.drag_per_s());
  return drive;
}

}  // namespace

Vehicle::Vehicle(v1::VehicleType completed_sheet)
    : sheet(std::move(completed_sheet)),
      drive(DriveOf(sheet)),
      hull(sheet.hull()),
      cruise_mps(drive.cruise_speed_mps()),
      top_speed_mps(drive.boost_speed_mps()),
      turn_rate(Radians(drive.yaw().rate_dps())),
      is_fighter_class(sheet.ship_class() == "fighter") {
  if (winged()) {
    // Few aircraft have the power to keep up more than half of their g limit.
    const v1::FixedWing& wing = sheet.fixed_wing();
    cruise_mps = wing.cruise_speed_mps();
    top_speed_mps = wing.max_speed_mps();
    turn_rate = kG * std::sqrt(wing.max_g() / 2) / wing.stall_speed_mps();
  }
  const Vec3 half = planar() ? Flat(hull.half_size_m) : hull.half_size_m;
  radius_m = hull.Extent(half.normalized());
  frontal_radius_m = hull.Extent(Vec3(0, half.y(), half.z()).normalized());
  if (hull.shape == Hull::Shape::kDisc) radius_m = frontal_radius_m;

  std::pair<bool, float> best(false, 0);
  for (const v1::Weapon& weapon : sheet.weapons()) {
    const Mount& mount = mounts.emplace_back(weapon);
    if (!mount.is_aimed()) continue;
    longest_range_m = std::max(longest_range_m, mount.range_m);
    if (std::pair(mount.has_trigger(), mount.range_m) <= best) continue;
    best = {mount.has_trigger(), mount.range_m};
    weapon_range_m = mount.range_m;
    weapon_min_range_m = mount.min_range_m;
  }
}

}  // namespace sortie::pilot
