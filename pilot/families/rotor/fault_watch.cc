#include "pilot/families/rotor/fault_watch.h"

namespace sortie::pilot::rotor {
namespace {

struct FaultWatchTuning {
  // It is too weak after this long at full collective, sinking within this of upright, or after the
  // second on the ground. Less takes a hard climb for that, or a rotor that is still running up.
  float strained_s = 2.5F;
  float upright = Radians(20);
  float run_up_s = 20;
  // It has no weight after this long under this collective without a fall of this, in m/s.
  float floating_s = 8;
  float low_collective = 0.05F;
  float falling_mps = 0.5F;
  // It stands on something after this long under this speed, with that this near below its skids,
  // while it wants to rise or sink at over this.
  float standing_s = 3;
  float still_mps = 0.05F;
  float below_m = 0.3F;
  float wanted_mps = 0.2F;
};
constexpr FaultWatchTuning kFaultWatch;

}  // namespace

void FaultWatch::Observe(const pilot::Situation& situation, const RotorController& controller,
                         float climb_mps) {
  const Ship& ship = situation.self;
  const Estimator& estimator = controller.estimator();
  const float weight_mps2 = situation.gravity.norm();
  const float up_mps = ship.motion.velocity.z();
  const auto lasts = [&](bool holds, float& for_s) {
    return for_s = holds ? for_s + situation.clock.dt_s : 0;
  };

  const bool is_strained =
      controller.collective() >= 1 && estimator.tilt().abs().maxCoeff() < kFaultWatch.upright &&
      (ship.on_ground || (up_mps < 0 && estimator.recent().accel[0] < 1.02F * weight_mps2));
  if (lasts(is_strained, strained_s_) >
          (ship.on_ground ? kFaultWatch.run_up_s : kFaultWatch.strained_s) &&
      !std::exchange(is_too_weak_, true))
    untold_ = "it has not the power to hover, so it sets down; lighten it, or give it more thrust";
  if (has_told_slip_ || ship.on_ground) return;

  const bool floats = controller.collective() < kFaultWatch.low_collective &&
                      up_mps > -kFaultWatch.falling_mps &&
                      ship.motion.velocity.norm() > kFaultWatch.still_mps;
  const float half_m = situation.vehicle().hull.half_size_m.z();
  const float reach_m = 2 * half_m + kFaultWatch.below_m;
  const bool stands = ship.motion.velocity.norm() < kFaultWatch.still_mps &&
                      std::abs(climb_mps) > kFaultWatch.wanted_mps &&
                      situation.level().Raycast(Moved(ship.motion.position, Vec3::UnitZ() * half_m),
                                                -Vec3::UnitZ(), reach_m) < reach_m;
  if (weight_mps2 == 0 || lasts(floats, floating_s_) > kFaultWatch.floating_s) {
    untold_ = "it has no weight to lean on; give the world its gravity, and let that act on it";
  } else if (lasts(stands, standing_s_) > kFaultWatch.standing_s) {
    untold_ = "it seems to stand on something; set on_ground in its state while a skid touches";
  } else {
    return;
  }
  has_told_slip_ = true;
}

std::optional<Discrepancy> FaultWatch::Take(ShipId ship) {
  if (untold_ == nullptr) return std::nullopt;
  return Discrepancy{
      .ship_id = ship, .field = "rotorcraft", .fault = std::exchange(untold_, nullptr)};
}

}  // namespace sortie::pilot::rotor
