#include "pilot/families/rotor/skids.h"

namespace sortie::pilot::rotor {
namespace {

struct SkidsTuning {
  // The collective moves by this much a second, and by the second within this of the hover setting
  // or if it has none. Faster leaps off with a rotor that lags.
  float quick_per_s = 0.6F;
  float slow_per_s = 0.2F;
  float near_hover = 0.15F;
  // Below this share of the hover setting it falls no further while the craft turns at this, in
  // rad/s. A higher share slides on a deck; a lower one drops the second skid hard.
  float gripping_share = 0.65F;
  float settling_rate = 0.15F;
  // It meets a swing on the ground with this much stick for each metre that its rim moves, looking
  // this far ahead. Less lets it tip and turn before it is off; more rocks it.
  float stick_per_swing_m = 0.4F;
  float swing_lead_s = 0.5F;
};
constexpr SkidsTuning kSkids;

}  // namespace

Four Skids::Step(const Estimator& estimator, float collective, bool rests, float dt_s) {
  const std::optional<Four>& trim = estimator.trim();
  const bool is_far_short = trim && collective < (*trim)[0] - kSkids.near_hover;
  // Touching with one skid, it puts some weight on that, and is then let down onto the other.
  const bool is_light = !trim || collective > kSkids.gripping_share * (*trim)[0];
  const float settled =
      is_light ? 1 : Ramp(estimator.rate().matrix().norm(), kSkids.settling_rate, 0);
  const float per_s = rests          ? -kSkids.quick_per_s * settled
                      : is_far_short ? kSkids.quick_per_s
                                     : kSkids.slow_per_s;
  collective = std::clamp(collective + per_s * dt_s, 0.0F, 1.0F);
  // The trim is against the rotor's own torque, and so comes in with it.
  Four controls =
      trim ? Four(*trim * std::min(collective / std::max((*trim)[0], 1e-3F), 1.0F)) : Four::Zero();
  // Light on its skids, it starts to swing.
  swing_ = rests ? Four::Zero() : Four(swing_ + estimator.rate() * dt_s);
  if (collective > 0) {
    controls -=
        (swing_ + estimator.rate() * kSkids.swing_lead_s) * (kSkids.stick_per_swing_m * radius_m_);
  }
  controls[0] = collective;
  return controls.min(1).max(-1);
}

}  // namespace sortie::pilot::rotor
