#include "pilot/families/wing/avoidance/speed_limits.h"

namespace sortie::pilot::wing {
namespace {

struct SpeedLimitsTuning {
  // A pull-out counts on this share of the g limit. More starts it late; less cuts dives short.
  float pull_out_load = 0.8F;
  // The share of a dive's or a climb's steepness that is felt, on average, while it is ended. Less
  // acts late; more, early.
  float mean_steepness = 0.55F;
  // It steps in when the forecast passes this share of the greatest speed, and lets go under this
  // one. Higher overspeeds; too close together, it chatters.
  float fast_until = 0.94F;
  float fast_from = 0.98F;
  // It never does in a climb steeper than this, in radians. More pulls up when it is already
  // slowing.
  float fast_below_climb = 0.05F;
  // It pulls this when level, and the whole load from this dive on. More load zooms; less stays
  // fast.
  float level_pull_g = 1.5F;
  float full_pull_dive = Radians(20);
  // The throttle holds this share of the greatest speed, less this multiple of the forecast gain. A
  // higher speed leaves it to the pull-out; a lower one wastes the dive.
  float throttled_speed = 0.95F;
  float throttle_lead = 1.2F;

  // The least speed over the top, as a share of the stall speed, which will do with no load on the
  // wing. Less loses control there; more cuts zoom climbs short.
  float least_speed = 0.8F;
  // It lets go at this multiple of that. Nearer to 1, it chatters.
  float slow_until = 1.25F;
  // It steps in only in a climb steeper than this, in radians. Less unloads in slow level flight.
  float slow_above_climb = 0.1F;
  // The shares of the wing's load that pulling the nose down counts on, for its rate and for its
  // drag. A higher first or a lower second acts late.
  float nose_down_load = 0.8F;
  float nose_down_drag_load = 0.6F;
  // From this climb to the vertical, in radians, the time to roll over is counted less and less;
  // beyond the second, it pulls through without rolling. Lower goes the long way over the top.
  float no_roll_from = 1.2F;
  float pull_through_climb = Radians(75);
  // Within this climb and bank it only unloads to this, and otherwise it pulls this downwards.
  // Wider limits or a softer pull are slow to lower the nose; narrower ones roll over for a slight
  // climb.
  float unload_climb = Radians(25);
  float unload_bank = Radians(60);
  float unload_g = 0.1F;
  float nose_down_g = 3;
};
constexpr SpeedLimitsTuning kSpeedLimits;

}  // namespace

const char* SpeedLimits::Keep(const Situation& situation, Setpoint& setpoint) {
  const Envelope& envelope = situation.envelope;
  const Path& path = situation.path();
  const float speed_mps = path.speed_mps;
  const float gravity_mps2 = situation.scene.gravity.norm();
  const float bank = std::abs(path.bank());
  const float climb = path.climb();

  // What it would gain while it rolls upright and pulls out, with the engine idle.
  const float load = kSpeedLimits.pull_out_load * envelope.max_g;
  const float dive = std::max(-climb, 0.0F);
  const float pull_s = speed_mps * dive / (kG * std::max(load - 1, 0.3F));
  const float gain_mps = (gravity_mps2 * std::sin(dive) - kG * envelope.Drag(speed_mps, 1) / 2) *
                         (envelope.RollTime(bank, speed_mps) + envelope.load_lag_s +
                          kSpeedLimits.mean_steepness * pull_s);
  too_fast_ =
      speed_mps + std::max(gain_mps, 0.0F) >
          envelope.max_speed_mps * (too_fast_ ? kSpeedLimits.fast_until : kSpeedLimits.fast_from) &&
      climb < kSpeedLimits.fast_below_climb;
  if (too_fast_) {
    setpoint = {.lift = path.level_top() * std::lerp(kSpeedLimits.level_pull_g, load,
                                                     Ramp(dive, 0, kSpeedLimits.full_pull_dive)),
                .speed_mps = 0};
    return "slow_down";
  }
  // The engine is throttled back early, since it is slow to answer.
  setpoint.speed_mps =
      std::min(setpoint.speed_mps, kSpeedLimits.throttled_speed * envelope.max_speed_mps -
                                       kSpeedLimits.throttle_lead * std::max(gain_mps, 0.0F));

  // And what it would lose while it rolls over and pulls the nose down.
  const float rise = std::max(climb, 0.0F);
  const float slow_mps = (speed_mps + kSpeedLimits.least_speed * envelope.stall_mps()) / 2;
  const float over_s =
      slow_mps * rise /
      (kG * (kSpeedLimits.nose_down_load * envelope.MaxLoad(slow_mps) + std::cos(rise / 2)));
  const float roll_s = envelope.RollTime(std::max(kPi / 2 - bank, 0.0F), speed_mps) *
                       Ramp(rise, kPi / 2, kSpeedLimits.no_roll_from);
  const float spare_mps2 =
      kG * envelope.Excess(slow_mps, kSpeedLimits.nose_down_drag_load * envelope.MaxLoad(slow_mps));
  const float loss_mps =
      std::max(gravity_mps2 * std::sin(rise) - spare_mps2, 0.0F) * (roll_s + envelope.load_lag_s) +
      std::max(gravity_mps2 * std::sin(kSpeedLimits.mean_steepness * rise) - spare_mps2, 0.0F) *
          over_s;
  too_slow_ = speed_mps - loss_mps < envelope.stall_mps() *
                                         (too_slow_ ? kSpeedLimits.slow_until : 1) *
                                         kSpeedLimits.least_speed &&
              climb > (too_slow_ ? 0 : kSpeedLimits.slow_above_climb);
  if (!too_slow_) return nullptr;
  // In a shallow climb, easing the stick is enough.
  const Vec3 down = rise > kSpeedLimits.pull_through_climb ? path.top : Vec3(-path.level_top());
  setpoint = rise < kSpeedLimits.unload_climb && bank < kSpeedLimits.unload_bank
                 ? Setpoint{.lift = path.top * kSpeedLimits.unload_g}
                 : Setpoint{.lift = down * kSpeedLimits.nose_down_g};
  return "nose_down";
}

}  // namespace sortie::pilot::wing
