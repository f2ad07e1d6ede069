#include "hosts/jsbsim/autopilot.h"

#include <algorithm>

#include "hosts/jsbsim/units.h"

namespace sortie::jsbsim {
namespace {

constexpr double kRollRateRps = 15 * kDegreeRad;
constexpr double kMostG = 2.1;
constexpr double kPullG = 0.4;       // Into a climb or a dive.
constexpr double kLiftShare = 0.75;  // Of the most that the wing gives.
constexpr double kSlowestShare =
    1.7;  // Of the stall speed. Below it, height is given up for speed.

// Returns the rate of change.
double Approach(double& value, double goal, double most_rate) {
  const double rate = std::clamp(goal - value, -most_rate, most_rate);
  value += rate * kTickS;
  return rate;
}

// Adds to the trim, and returns the control's position.
float Trimmed(double& trim, double trim_rate, double direct, double low = -1, double high = 1) {
  trim = std::clamp(trim + trim_rate * kTickS, low, high);
  return static_cast<float>(std::clamp(trim + direct, low, high));
}

}  // namespace

Controls Autopilot::Fly(const Reading& now, const Wish& wish) {
  const double speed_mps = std::max(now.airspeed_mps, stall_mps_ / 2);
  const double stall_ratio = speed_mps * std::sqrt(DensityRatio(now.position.z())) / stall_mps_;
  const double lift_g = stall_ratio * stall_ratio;
  const double g_per_rps = speed_mps / kGravityMps2;
  const double slow = std::max(kSlowestShare - stall_ratio, 0.0);
  const double bank_rate_rps = Approach(bank_rad_, wish.bank_rad, kRollRateRps);
  Approach(climb_rad_, wish.climb_rad - 0.7 * slow, kPullG / g_per_rps);

  const double climb_rad = std::asin(std::clamp(now.velocity.z() / speed_mps, -1.0, 1.0));
  const double upward_g =
      std::cos(climb_rad) + std::clamp(0.5 * (climb_rad_ - climb_rad) * g_per_rps, -kPullG, kPullG);
  const double wanted_g =
      std::min({upward_g / std::max(std::cos(now.bank_rad), 0.1), kMostG, kLiftShare * lift_g});
  // Full stick is taken to give about all the lift that there is.
  const double pull = (wanted_g - now.load_g) / lift_g;
  const double steady_pitch_rps =
      (wanted_g - std::cos(now.bank_rad) * std::cos(climb_rad)) / g_per_rps;
  const double bank_error = bank_rad_ - now.bank_rad;
  const double bank_rate_error = bank_rate_rps - now.roll_rate_rps;
  const double speed_error = (wish.airspeed_mps - speed_mps) / wish.airspeed_mps;
  return {.pitch = Trimmed(pitch_trim_, 1.5 * pull,
                           0.3 * pull + 1.5 * (steady_pitch_rps - now.pitch_rate_rps)),
          .yaw = Trimmed(yaw_trim_, 2 * now.beta_rad, 2 * now.beta_rad),
          .roll = Trimmed(roll_trim_, std::clamp(0.4 * bank_error, -0.02, 0.02),
                          1.5 * bank_error + 0.3 * bank_rate_error),
          .throttle = Trimmed(throttle_trim_, 0.5 * speed_error, 4 * speed_error,
                              wish.most_throttle / 3, wish.most_throttle)};
}

}  // namespace sortie::jsbsim
