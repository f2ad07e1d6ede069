#include "pilot/families/wing/avoidance/speed_limits.h"

namespace sortie::pilot::wing {

const char* SpeedLimits::Keep(const Situation& situation, Setpoint& setpoint) {
  constexpr float kLeastSpeed =
      0.8F;  // Of the stall speed, which will do with no load on the wing.
  const Envelope& envelope = situation.envelope;
  const Path& path = situation.path();
  const float speed_mps = path.speed_mps;
  const float gravity_mps2 = situation.scene.gravity.norm();
  const float bank = std::abs(path.bank());
  const float climb = path.climb();

  // What it would gain while it rolls upright and pulls out, with the engine idle.
  const float load = 0.8F * envelope.max_g;
  const float dive = std::max(-climb, 0.0F);
  const float pull_s = speed_mps * dive / (kG * std::max(load - 1, 0.3F));
  const float gain_mps =
      (gravity_mps2 * std::sin(dive) - kG * envelope.Drag(speed_mps, 1) / 2) *
      (envelope.RollTime(bank, speed_mps) + envelope.load_lag_s + 0.55F * pull_s);
  too_fast_ =
      speed_mps + std::max(gain_mps, 0.0F) > envelope.max_speed_mps * (too_fast_ ? 0.94F : 0.98F) &&
      climb < 0.05F;
  if (too_fast_) {
    setpoint = {.lift = path.level_top() * std::lerp(1.5F, load, Ramp(dive, 0, Radians(20))),
                .speed_mps = 0};
    return "slow_down";
  }
  // The engine is throttled back early, since it is slow to answer.
  setpoint.speed_mps = std::min(setpoint.speed_mps,
                                0.95F * envelope.max_speed_mps - 1.2F * std::max(gain_mps, 0.0F));

  // And what it would lose while it rolls over and pulls the nose down.
  const float rise = std::max(climb, 0.0F);
  const float slow_mps = (speed_mps + kLeastSpeed * envelope.stall_mps()) / 2;
  const float over_s =
      slow_mps * rise / (kG * (0.8F * envelope.MaxLoad(slow_mps) + std::cos(rise / 2)));
  const float roll_s =
      envelope.RollTime(std::max(kPi / 2 - bank, 0.0F), speed_mps) * Ramp(rise, kPi / 2, 1.2F);
  const float spare_mps2 = kG * envelope.Excess(slow_mps, 0.6F * envelope.MaxLoad(slow_mps));
  const float loss_mps =
      std::max(gravity_mps2 * std::sin(rise) - spare_mps2, 0.0F) * (roll_s + envelope.load_lag_s) +
      std::max(gravity_mps2 * std::sin(0.55F * rise) - spare_mps2, 0.0F) * over_s;
  too_slow_ = speed_mps - loss_mps < envelope.stall_mps() * (too_slow_ ? 1.25F : 1) * kLeastSpeed &&
              climb > (too_slow_ ? 0 : 0.1F);
  if (!too_slow_) return nullptr;
  // In a shallow climb, easing the stick is enough.
  const Vec3 down = rise > Radians(75) ? path.top : Vec3(-path.level_top());
  setpoint = rise < Radians(25) && bank < Radians(60) ? Setpoint{.lift = path.top * 0.1F}
                                                      : Setpoint{.lift = down * 3};
  return "nose_down";
}

}  // namespace sortie::pilot::wing
