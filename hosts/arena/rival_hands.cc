#include "hosts/arena/rival_hands.h"

#include <algorithm>
#include <cmath>

#include "hosts/arena/airframe.h"

namespace sortie::arena {
namespace {

constexpr double kBankGain = 4;
constexpr double kMostRollRps = 3.5;
constexpr double kAlphaGain = 3.5;
constexpr double kSlipGain = 3;
constexpr double kRadiansToStall = 0.3;  // From no lift, for a usual wing.
constexpr double kAimSlipRad = 0.04;
constexpr double kRudderSlipRad = 0.1;
constexpr double kPlayersRollRps = 2;
constexpr double kFineAimRad = 0.15;
// The rate loops' crossover, and the corner of their integrators, in rad/s.
constexpr double kRateGain = 8;
constexpr double kTrimGain = 3;

btVector3 Square(const btVector3& v, const btVector3& to) { return v - to * v.dot(to); }

double YawRateFor(const Sighting& self, const btVector3& right, double slip_rad) {
  const double rate_per_g = kGravityMps2 / std::max(self.through_air.length(), 1.0);
  return self.spin.dot(self.nose()) * std::tan(std::clamp(self.alpha_rad, -0.5, 0.5)) -
         right.z() * rate_per_g + kSlipGain * (self.sideslip_rad - slip_rad);
}

}  // namespace

btVector3 RivalHands::RatesFor(const Sighting& self, const Wish& wish) const {
  const btMatrix3x3& axes = self.pose.getBasis();
  const btVector3 path = self.path();
  const btVector3 top = path.cross(axes.getColumn(1)).safeNormalize();
  const btVector3 right = path.cross(top);
  const double speed_mps = std::max(self.through_air.length(), 1.0);
  const double rate_per_g = kGravityMps2 / speed_mps;
  const btVector3 from =
      wish.aims ? path * btCos(self.alpha_rad) + top * btSin(self.alpha_rad) : path;
  const double off_rad = from.angle(wish.direction);
  const btVector3 side =
      (Square(wish.direction, from) + top * (off_rad > 2.5 ? 0.3 : 1e-6)).normalized();
  const btVector3 lead = wish.swing.cross(path) * std::clamp(2 - 2 * off_rad, 0.0, 1.0);

  // The bank follows more gently than the pull, since a roll takes time.
  const double pressure = std::pow(self.indicated_mps / airplane_.stall_mps, 2);
  const double most_g = std::min(wish.most_g, airplane_.max_g);
  btVector3 turn_g = (side * (keenness_ / 3 * off_rad) + lead) / rate_per_g;
  turn_g *= std::min(1.0, 2 * std::min(most_g, pressure) / std::max(turn_g.length(), 1e-6));
  const btVector3 lift = turn_g + Square({0, 0, 1}, path);
  const double bank_error =
      std::atan2(lift.dot(right), lift.dot(top) + std::max(0.0, 1.5 - lift.length()));
  const double roll = std::clamp(kBankGain * bank_error, -kMostRollRps, kMostRollRps) *
                      std::clamp(2 - std::abs(self.sideslip_rad) / 0.1, 0.3, 1.0);

  const double path_rate = (self.load_g - top.z()) * rate_per_g;
  const auto rate_for = [&](double load_g) {
    return path_rate + kAlphaGain * (load_g - self.load_g) * kRadiansToStall / pressure;
  };
  const double hardest = std::min(
      rate_for(most_g), path_rate + kAlphaGain * (airplane_.max_alpha_rad - self.alpha_rad));
  const double softest = std::max(rate_for(std::abs(bank_error) > 0.6 ? 0.5 : -1),
                                  path_rate - kAlphaGain * (0.1 + self.alpha_rad));
  const double pitch =
      std::min(std::max((side * (keenness_ * off_rad) + lead).dot(top), softest), hardest);

  const double slip_rad = wish.aims && off_rad < kFineAimRad
                              ? std::clamp(-wish.direction.dot(right), -kAimSlipRad, kAimSlipRad)
                              : 0;
  return {roll, pitch, YawRateFor(self, right, slip_rad)};
}

Controls RivalHands::HoldRates(const Sighting& self, const btVector3& wanted, double dt_s) {
  const btVector3 rates = self.spin * self.pose.getBasis() * btVector3(1, -1, -1);
  const double grown =
      airplane_.felt_at_mps
          ? std::max(std::pow(self.indicated_mps / *airplane_.felt_at_mps, 2), 0.05)
          : 1;
  // Slow ticks call for a slower loop.
  const double gain = std::min(kRateGain, 0.3 / dt_s);
  const btVector3 direct = (wanted - rates) * gain / (airplane_.power * grown);
  btVector3 stick;
  for (int axis = 0; axis < 3; ++axis) {
    if (std::abs(trim_[axis] + direct[axis]) < 1 || direct[axis] * trim_[axis] < 0)
      trim_[axis] = std::clamp(trim_[axis] + kTrimGain * direct[axis] * dt_s, -1.0, 1.0);
    stick[axis] = std::clamp(trim_[axis] + direct[axis], -1.0, 1.0);
  }
  return {.pitch = static_cast<float>(stick.y()),
          .yaw = static_cast<float>(stick.z()),
          .roll = static_cast<float>(stick.x())};
}

Controls RivalHands::Fly(const Sighting& self, const Wish& wish, double dt_s) {
  Controls controls = HoldRates(self, RatesFor(self, wish), dt_s);
  const double short_mps = std::min(wish.speed_mps, 0.93 * airplane_.top_mps) - self.indicated_mps;
  controls.throttle = static_cast<float>(std::clamp(0.7 + 0.12 * short_mps, 0.0, 1.0));
  controls.boost = short_mps > 3;
  return controls;
}

// With the stick centred it holds its path, and no pull stalls it or passes its g limit.
Controls RivalHands::Obey(const Sighting& self, const btVector3& stick, double dt_s) {
  const btVector3 top = self.path().cross(self.pose.getBasis().getColumn(1)).safeNormalize();
  const double rate_per_g = kGravityMps2 / std::max(self.through_air.length(), 1.0);
  const double pressure = std::max(std::pow(self.indicated_mps / airplane_.stall_mps, 2), 0.1);
  const double most_g = stick.y() > 0 ? std::min(0.9 * airplane_.max_g, pressure) : -2;
  const double load_g = std::lerp(top.z(), most_g, std::abs(stick.y()));
  const double alpha_rad =
      std::clamp(self.alpha_rad + (load_g - self.load_g) * kRadiansToStall / pressure, -0.1,
                 airplane_.max_alpha_rad);
  const double pitch =
      (self.load_g - top.z()) * rate_per_g + kAlphaGain * (alpha_rad - self.alpha_rad);
  const double yaw = YawRateFor(self, self.path().cross(top), -kRudderSlipRad * stick.z());
  return HoldRates(self, {kPlayersRollRps * stick.x(), pitch, yaw}, dt_s);
}

}  // namespace sortie::arena
