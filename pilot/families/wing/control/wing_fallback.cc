// What the host is to do with an aircraft if no more commands come.
#include "pilot/families/wing/control/wing_controller.h"

namespace sortie::pilot::wing {
namespace {

// Stick and throttle are in shares of their travel.
struct WingFallbackTuning {
  // The fallback pulls from this load when level to this share of the g limit in this dive, within
  // a share of what the wing has. More loops or stalls, as it is held blind; less pulls out too
  // low.
  float level_g = 1.1F;
  float dive_load = 0.6F;
  float dive = Radians(40);
  float most_load = 0.8F;
  // Its throttle when level and in that dive. More overspeeds; less cannot climb.
  float level_throttle = 0.8F;
  float dive_throttle = 0.3F;
  // It rolls level at this share of the learnt rate, and at most at this rate for each radian of
  // bank. More misses the level by more when the model is off; less is late to pull.
  float roll_share = 0.7F;
  float bank_gain_per_s = 2;
  // Its load while it rolls from inverted. More pulls towards the ground.
  float inverted_g = 0.5F;
};
constexpr WingFallbackTuning kWingFallback;

}  // namespace

Fallback WingController::PlanFallback(float after_s) const {
  const Path& path = air_.path;
  const float speed_mps = path.speed_mps;
  const float diving = Ramp(-path.climb(), 0, kWingFallback.dive);
  // The stick that ends a dive is held afterwards too, so a shallow one gets no more than it needs.
  const float load = std::min(
      std::lerp(kWingFallback.level_g, kWingFallback.dive_load * envelope_.max_g, Square(diving)),
      kWingFallback.most_load * envelope_.MaxLoad(speed_mps));
  if (!takes_stick()) {
    const float dive_s =
        std::max(-path.climb(), 0.0F) * speed_mps / (kG * std::max(load - 1, 0.1F));
    return {.recover = {.bank_and_load = BankAndLoad{0, load, envelope_.cruise_mps}},
            .recover_s = dive_s + envelope_.RollTime(path.bank(), speed_mps),
            .rest = {.bank_and_load = BankAndLoad{0, 1, envelope_.cruise_mps}}};
  }

  // A stick that is held trims the aircraft for one angle of attack, at which it pulls out.
  const auto trim = [&](float held_load, float roll) {
    AirData steady = air_;
    steady.alpha = lift_.AlphaFor(held_load / air_.pressure);
    steady.sideslip = 0;
    steady.rates = {roll, kG * (held_load - 1) / speed_mps, 0};
    Vec3 stick;
    stick[kPitch] = loops_[kPitch].Trim(steady.rates[kPitch], Others(kPitch, steady), steady);
    // The aileron and the rudder each upset the other's axis, by where they will be and not where
    // they are.
    stick[kRoll] = stick[kYaw] = 0;
    for (const Axis axis : {kRoll, kYaw, kRoll}) {
      Vec3 others = Others(axis, steady);
      others.y() = stick[axis == kRoll ? kYaw : kRoll];
      stick[axis] = loops_[axis].LastingTrim(steady.rates[axis], others, steady);
    }
    return Wired(stick,
                 std::lerp(kWingFallback.level_throttle, kWingFallback.dive_throttle, diving));
  };
  const float bank = path.bank() + roll_rate() * (after_s + envelope_.roll_lag_s);
  const float roll = std::min(kWingFallback.roll_share * envelope_.RollRate(speed_mps),
                              kWingFallback.bank_gain_per_s * std::abs(bank) + 1e-3F);
  return {.recover = {trim(std::min(load, std::abs(bank) > kPi / 2 ? kWingFallback.inverted_g : 1),
                           -Sign(bank) * roll)},
          .recover_s = std::abs(bank) / roll,
          .rest = {trim(load, 0)}};
}

}  // namespace sortie::pilot::wing
