#include "pilot/families/thruster/control/disturbance_observer.h"

namespace sortie::pilot::thruster {
namespace {

struct DisturbanceObserverTuning {
  // Its time constant. Shorter takes a passing error of the model for wind; longer lets a gust
  // carry the ship further.
  float memory_s = 0.6F;
  // The same for this long after the model has changed. Longer counts the old model's error twice.
  float hurried_memory_s = 0.1F;
  float hurried_for_s = 0.3F;
  // The time constant of the lasting push grows to this. Shorter hides errors of the model from the
  // learner; longer has it try to explain a planet.
  float lasting_s = 12;
  // The most that one step is believed, and that it believes in all, as shares of the axis's
  // acceleration. More lets one knock use up the thrust; less leaves a strong push uncancelled.
  float most_step_share = 1.5F;
  float most_push_share = 3;
  float most_torque_share = 0.7F;
  float most_trim = 0.25F;
  // An axis is stiff if it closes an error of rate this fast by itself; 1/s. Lower cannot tell a
  // push from a trim; higher takes small errors of rate for huge pushes.
  float stiff_per_s = 6;
};
constexpr DisturbanceObserverTuning kObserver;

}  // namespace

void DisturbanceObserver::Hurry(bool travel_changed) {
  hurried_s_ = kObserver.hurried_for_s;
  if (travel_changed) push_world_ = lasting_push_world_;
}

void DisturbanceObserver::Observe(const CraftModel& model, const Step& step) {
  const Response& response = model.response();
  const float memory_s = hurried_s_ > 0 ? kObserver.hurried_memory_s : kObserver.memory_s;
  const float blend = step.dt_s / (memory_s + step.dt_s);
  hurried_s_ = std::max(0.0F, hurried_s_ - step.dt_s);

  const Mask stiff = response.ease + response.linear_drag > kObserver.stiff_per_s;
  const Mask usable = LanesOf(step.usable_axes & model.moving_axes());
  const Wide push = step.miss / step.answer.yields;
  const Mask trims = stiff & usable & (response.gain > 100 * Response::kAbsent);
  // At a limit the trim cannot be measured, and a wrong one could hold the model there for ever.
  const Wide more_trim =
      step.answer.limited
          ? -Wide(trim_)
          : Clamp(push / response.gain, -kObserver.most_step_share, kObserver.most_step_share);
  trim_ = stiff ? Clamp(trim_ + (trims ? blend * more_trim : Wide{}), -kObserver.most_trim,
                        kObserver.most_trim)
                : Wide{};

  const Wide most = kObserver.most_step_share * model.usual_accel();
  const Vec3 felt_body = step.world_from_body.transpose() * push_world_;
  const Wide more = stiff    ? -AxisLanes(felt_body, torque_)
                    : usable ? Min(Max(push, -most), most)
                             : Wide{};
  Vec3 more_world = step.world_from_body * TravelLanes(more);
  // The cap takes away only speed, so what pushes across the path can still be measured.
  more_world = Across(more_world, step.capped_along);
  push_world_ = Limited(push_world_ + blend * more_world,
                        kObserver.most_push_share * TravelLanes(model.usual_accel()).maxCoeff());
  age_s_ = std::min(age_s_ + step.dt_s / 2, kObserver.lasting_s);
  const bool has_ended =
      push_world_.dot(lasting_push_world_) < lasting_push_world_.squaredNorm() / 2;
  lasting_push_world_ += (push_world_ - lasting_push_world_) *
                         (step.dt_s / (kObserver.memory_s + (has_ended ? 0 : age_s_) + step.dt_s));
  const Vec3 most_torque = kObserver.most_torque_share * TurnLanes(response.gain);
  torque_ = (torque_ + blend * TurnLanes(more)).cwiseMin(most_torque).cwiseMax(-most_torque);
  // What decays for ever would end in the slow arithmetic of denormal numbers.
  if (push_world_.squaredNorm() < 1e-24F) push_world_.setZero();
  if (lasting_push_world_.squaredNorm() < 1e-24F) lasting_push_world_.setZero();
  if (torque_.squaredNorm() < 1e-24F) torque_.setZero();
  trim_ = Abs(Wide(trim_)) < 1e-12F ? Wide{} : Wide(trim_);
}

}  // namespace sortie::pilot::thruster
