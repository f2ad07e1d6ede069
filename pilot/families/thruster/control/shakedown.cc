#include "pilot/families/thruster/control/shakedown.h"

namespace sortie::pilot::thruster {
namespace {

struct ShakedownTuning {
  // Longer is late to start; shorter finds out at the first wall that it cannot stop.
  float throttle_s = 0.27F;
  // If it is then moving at this share of cruise speed, and gaining this share each second, it
  // waits for up to this long to see where that ends. Less takes its least speed for lower than it
  // is.
  float moving_share = 0.02F;
  float rising_share = 0.04F;
  float longest_throttle_s = 2.5F;

  // From this share of cruise speed it yaws one way and then the other, each for this long and at
  // this share of its rate, unless it is turning as fast anyway. More swerves; less shows no grip.
  float under_way_share = 0.25F;
  float wag_s = 0.25F;
  float wag_share = 0.35F;
};
constexpr ShakedownTuning kShakedown;

}  // namespace

void Shakedown::Advance(const Agility& agility, const Motion& motion, bool is_untried, float dt_s) {
  const float speed_mps = motion.velocity.dot(Nose(motion.world_from_body));
  const float gain_mps = speed_mps - std::exchange(speed_mps_, speed_mps);
  is_moving_ = speed_mps > kShakedown.moving_share * agility.cruise_mps;
  time_s_ += dt_s;
  const auto begin = [&](Phase phase) {
    phase_ = phase;
    time_s_ = 0;
  };
  switch (phase_) {
    case Phase::kNew:
      return begin(is_untried && !agility.strafes ? Phase::kThrottle : Phase::kOver);
    case Phase::kThrottle: {
      const bool is_rising =
          is_moving_ && gain_mps > kShakedown.rising_share * agility.cruise_mps * dt_s;
      if (time_s_ > (is_rising ? kShakedown.longest_throttle_s : kShakedown.throttle_s))
        begin(Phase::kGettingUnderWay);
      return;
    }
    case Phase::kGettingUnderWay:
      if (agility.grip_per_s > 0) return begin(Phase::kOver);
      if (speed_mps < kShakedown.under_way_share * agility.cruise_mps) return;
      return begin(motion.spin_body.tail<2>().norm() > kShakedown.wag_share * agility.turn_rate()
                       ? Phase::kOver
                       : Phase::kWag);
    case Phase::kWag:
      if (time_s_ > 2 * kShakedown.wag_s) begin(Phase::kOver);
      return;
    case Phase::kOver:
      return;
  }
}

float Shakedown::wag() const {
  if (phase_ != Phase::kWag) return 0;
  return time_s_ < kShakedown.wag_s ? kShakedown.wag_share : -kShakedown.wag_share;
}

}  // namespace sortie::pilot::thruster
