#include "pilot/families/wing/avoidance/point_mass.h"

namespace sortie::pilot::wing {
namespace {

struct PointMassTuning {
  // The most of the bank's error that one step closes. Over 1, long steps overshoot; less makes
  // them roll more slowly than the aircraft.
  float most_bank_per_step = 0.7F;
  // The engine is cut at this share of the greatest speed. If that differs from the controller's,
  // it forecasts a speed that will not be flown.
  float most_speed = 0.95F;
  // The least speed, as a share of the stall speed. Less lets the path whip round at the top of a
  // climb; more invents energy.
  float least_speed = 0.3F;
};
constexpr PointMassTuning kPointMass;

}  // namespace

PointMass::PointMass(const Situation& situation)
    : envelope_(&situation.envelope),
      gravity_(situation.scene.gravity),
      wind_(situation.air.wind),
      path_(situation.path()),
      moved_(Vec3::Zero()),
      load_(situation.air.load),
      roll_rate_(situation.air.rates.x()) {}

void PointMass::Step(Setpoint& setpoint, float dt_s) {
  const Envelope& envelope = *envelope_;
  const float speed_mps = path_.speed_mps;
  const Handling handling(setpoint, path_, roll_rate_, envelope);
  const float fastest = std::min(kRollShare * envelope.RollRate(speed_mps), setpoint.max_roll_rate);
  const float wanted_rate = std::clamp(
      handling.bank_error * std::min(envelope.bank_gain, kPointMass.most_bank_per_step / dt_s),
      -fastest, fastest);
  const float rate_before = roll_rate_;
  const float load_before = load_;
  roll_rate_ += (wanted_rate - roll_rate_) * dt_s / (dt_s + envelope.roll_lag_s / 2);
  load_ += (std::min(handling.load, kLoadShare * envelope.MaxLoad(speed_mps)) - load_) * dt_s /
           (dt_s + envelope.load_lag_s);
  const float load = (load_ + load_before) / 2;
  const float roll = (roll_rate_ + rate_before) / 2 * dt_s;
  const float half = roll / 2;
  const auto [cosine, sine_share] = CosineAndSineShare(std::min(half * half, Square(kPi / 2)));
  const Vec3 rolled =
      path_.top * (2 * cosine * cosine - 1) + path_.right() * (roll * cosine * sine_share);

  const float thrust =
      speed_mps < std::min(setpoint.speed_mps, kPointMass.most_speed * envelope.max_speed_mps)
          ? envelope.Thrust(speed_mps)
          : 0;
  const Vec3 before = path_.ahead * speed_mps;
  const float along_mps2 =
      kG * (thrust - envelope.Drag(speed_mps, load)) + gravity_.dot(path_.ahead);
  const Vec3 across = (path_.top + rolled) * (load * kG / 2) + Across(gravity_, path_.ahead);
  const Vec3 ahead = (before + across * dt_s).normalized();
  const auto transported = [&](const Vec3& v) -> Vec3 {
    return v - (path_.ahead + ahead) * (v.dot(ahead) / (1 + path_.ahead.dot(ahead)));
  };
  setpoint.lift = transported(Across(setpoint.lift, path_.ahead));
  path_ = {
      ahead, transported(rolled).normalized(),
      std::max(speed_mps + along_mps2 * dt_s, kPointMass.least_speed * envelope.sheet_stall_mps)};
  moved_ += ((before + ahead * path_.speed_mps) / 2 + wind_) * dt_s;
}

}  // namespace sortie::pilot::wing
