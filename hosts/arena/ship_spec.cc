#include "hosts/arena/ship_spec.h"

#include <algorithm>
#include <cmath>

#include "absl/strings/str_cat.h"
#include "absl/strings/str_format.h"

namespace sortie::arena {

ShipSpec ShipSpec::Planar() {
  return {.size_m = {12, 12, 2},
          .cruise_mps = 60,
          .boost_mps = 60,
          .ahead_mps2 = 20,
          .astern_mps2 = 10,
          .sideways_mps2 = 8,
          .vertical_mps2 = 0,
          .turn_dps = {0, 0, 60},
          .turn_dps2 = 120,
          .lag_s = 0.05,
          .planar = true,
          .disc = true};
}

std::string ShipSpec::Sheet() const {
  const auto travel = [&](const char* name, double accel, double reverse) -> std::string {
    if (accel == 0) return "";
    return absl::StrFormat("%s { commands: %s accel_mps2: %g reverse_accel_mps2: %g on_off: %d }\n",
                           name, stick_commands_speed ? "COMMAND_RATE" : "COMMAND_ACCELERATION",
                           accel, reverse, on_off);
  };
  const auto turn = [&](const char* name, double rate) {
    return absl::StrFormat("%s { commands: %s rate_dps: %g accel_dps2: %g on_off: %d }\n", name,
                           stick_commands_torque ? "COMMAND_ACCELERATION" : "COMMAND_RATE", rate,
                           turn_dps2, on_off);
  };
  std::string sheet =
      disc ? absl::StrFormat("hull { radius_m: %g height_m: %g }\n", size_m.x() / 2, size_m.z())
           : absl::StrFormat("hull { length_m: %g width_m: %g height_m: %g }\n", size_m.x(),
                             size_m.y(), size_m.z());
  absl::StrAppendFormat(&sheet, "%s { cruise_speed_mps: %g boost_speed_mps: %g lag_s: %g\n",
                        planar ? "planar" : "thrusters", cruise_mps, boost_mps, lag_s);
  if (declares_drag) absl::StrAppend(&sheet, "drag_per_s: ", drag_per_s, "\n");
  absl::StrAppend(&sheet, travel("throttle", ahead_mps2, astern_mps2),
                  travel("strafe_right", sideways_mps2, sideways_mps2), turn("yaw", turn_dps.z()));
  if (!planar) {
    absl::StrAppend(&sheet, travel("strafe_up", vertical_mps2, vertical_mps2),
                    turn("roll", turn_dps.x()), turn("pitch", turn_dps.y()),
                    falls ? "feels_gravity: true" : "");
  }
  sheet += "}\n";
  for (const WeaponSpec& weapon : weapons) sheet += weapon.Sheet(Muzzle(weapon));
  return sheet + extra_sheet;
}

ShipSpec ShipSpec::Scaled(double thrust, double torque) const {
  ShipSpec scaled = *this;
  for (double* accel :
       {&scaled.ahead_mps2, &scaled.astern_mps2, &scaled.sideways_mps2, &scaled.vertical_mps2}) {
    *accel *= thrust;
  }
  scaled.turn_dps2 *= torque;
  return scaled;
}

btVector3 ShipSpec::Muzzle(const WeaponSpec& weapon) const {
  if (weapon.turret) return {0, 0, 0};
  return Pointing(weapon.yaw_deg, weapon.pitch_deg) * size_m / 2;
}

double ShipSpec::DistanceTo(const btVector3& point) const {
  btVector3 outside = point.absolute() - size_m / 2;
  if (disc) outside = {std::hypot(point.x(), point.y()) - size_m.x() / 2, 0, outside.z()};
  outside.setMax({0, 0, 0});
  return outside.length();
}

}  // namespace sortie::arena
