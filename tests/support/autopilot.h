#pragma once

#include <algorithm>
#include <cmath>
#include <optional>
#include <utility>

#include "hosts/arena/craft.h"

namespace sortie::testing {

// What an autopilot holds. The default is straight and level, at the speed that it began with.
struct Course {
  // A level turn: to the right, or to the left for a negative load.
  static Course Turn(double load_g) {
    return {.bank_deg = std::copysign(btDegrees(btAcos(1 / std::abs(load_g))), load_g)};
  }

  double bank_deg = 0;                 // Right side down.
  double climb_deg = 0;                // Of the path; negative for a dive.
  std::optional<double> load_g;        // In place of the climb.
  std::optional<double> airspeed_mps;  // True.
};

// Flies an aircraft for the host, from its true figures. It keeps short of the stall and the g
// limit, leaves the triggers alone, and avoids nothing.
class Autopilot {
 public:
  void Steer(arena::Craft& craft, double time_s) {
    if (!craft.spec.airframe) return;
    const arena::AirframeSpec& frame = *craft.spec.airframe;
    const arena::AirData& air = craft.air;
    const double dt_s = time_s - std::exchange(last_s_, time_s).value_or(time_s);
    if (!first_speed_mps_) first_speed_mps_ = air.true_airspeed_mps;
    const double speed_mps = course.airspeed_mps.value_or(*first_speed_mps_);
    const double load_g = std::min(course.load_g.value_or(LoadToClimb(air)), frame.max_g);
    Controls& controls = craft.controls;
    if (frame.simple) {
      controls.bank_deg = static_cast<float>(course.bank_deg);
      controls.load_g = static_cast<float>(load_g);
      controls.airspeed_mps = static_cast<float>(speed_mps);
      return;
    }

    const double alpha_deg = std::clamp(
        frame.AlphaDegFor(load_g / arena::Soundness(craft.health).lift, air.indicated_airspeed_mps),
        frame.inverted_stall_alpha_deg + 2, frame.stall_alpha_deg - 1);
    const double alpha_error = alpha_deg - air.alpha_deg;
    const double bank_error = std::remainder(course.bank_deg - air.bank_deg, 360);
    const double speed_error = speed_mps - air.true_airspeed_mps;
    pitch_trim_ = Stick(pitch_trim_ + 0.03 * alpha_error * dt_s);
    if (std::abs(bank_error) < 10) roll_trim_ = Stick(roll_trim_ + 0.01 * bank_error * dt_s);
    if (std::abs(speed_error) < 3) power_trim_ = Stick(power_trim_ + 0.05 * speed_error * dt_s);
    controls.pitch = Stick(frame.StickFor(alpha_deg) + 0.01 * alpha_error + pitch_trim_);
    controls.roll = Stick(0.04 * bank_error - 0.5 * craft.spin.dot(craft.nose()) + roll_trim_);
    const double slip_dps =
        dt_s > 0 ? (air.sideslip_deg - std::exchange(last_sideslip_deg_, air.sideslip_deg)) / dt_s
                 : 0;
    controls.yaw = Stick(0.04 * air.sideslip_deg + 0.02 * slip_dps);
    controls.throttle = std::max(0.0F, Stick(0.2 * speed_error + power_trim_));
  }

  Course course;

 private:
  static float Stick(double wanted) { return static_cast<float>(std::clamp(wanted, -1.0, 1.0)); }

  double LoadToClimb(const arena::AirData& air) const {
    constexpr double kSettleS = 1.5;
    const double bend_g = btRadians(course.climb_deg - air.climb_deg) * air.true_airspeed_mps /
                          (kSettleS * arena::kGravityMps2);
    const double upwards_g = btCos(btRadians(air.climb_deg)) + std::clamp(bend_g, -1.0, 2.0);
    const double upright = btCos(btRadians(air.bank_deg));
    return upright > 0 ? upwards_g / std::max(upright, 0.1) : 0;
  }

  std::optional<double> last_s_;
  std::optional<double> first_speed_mps_;
  double last_sideslip_deg_ = 0;
  double pitch_trim_ = 0;
  double roll_trim_ = 0;
  double power_trim_ = 0.5;
};

}  // namespace sortie::testing
