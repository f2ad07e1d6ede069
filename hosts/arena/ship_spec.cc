#include "hosts/arena/ship_spec.h"

#include "absl/strings/str_format.h"

namespace sortie::arena {

std::string ShipSpec::Sheet() const {
  const auto travel = [&](double accel, double reverse) {
    return absl::StrFormat("{ commands: %s accel_mps2: %g reverse_accel_mps2: %g }",
                           stick_commands_speed ? "COMMAND_RATE" : "COMMAND_ACCELERATION", accel,
                           reverse);
  };
  const auto turn = [&](double rate) {
    return absl::StrFormat("{ commands: %s rate_dps: %g accel_dps2: %g }",
                           stick_commands_torque ? "COMMAND_ACCELERATION" : "COMMAND_RATE", rate,
                           turn_dps2);
  };
  return absl::StrFormat(R"(
      hull { length_m: %g width_m: %g height_m: %g }
      thrusters {
        cruise_speed_mps: %g boost_speed_mps: %g lag_s: %g feels_gravity: %d
        throttle %s strafe_right %s strafe_up %s roll %s pitch %s yaw %s
      }
      weapons { muzzle { forward_m: %g } gun { muzzle_speed_mps: %g range_m: %g } })",
                         size_m.x(), size_m.y(), size_m.z(), cruise_mps, boost_mps, lag_s, falls,
                         travel(ahead_mps2, astern_mps2), travel(sideways_mps2, sideways_mps2),
                         travel(vertical_mps2, vertical_mps2), turn(turn_dps.x()),
                         turn(turn_dps.y()), turn(turn_dps.z()), size_m.x() / 2, round_mps,
                         range_m);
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

}  // namespace sortie::arena
