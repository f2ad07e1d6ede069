#include "pilot/families/thruster/control/drive.h"

namespace sortie::pilot::thruster {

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

}  // namespace sortie::pilot::thruster
