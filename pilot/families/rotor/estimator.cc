#include "pilot/families/rotor/estimator.h"

#include "pilot/core/memory_frame.h"

namespace sortie::pilot::rotor {
namespace {

struct EstimatorTuning {
  // The first guesses at the collective's power, in m/s², and how far that and a stick's, in
  // rad/s², may be out. Less doubt throws a light craft over; more takes longer to feel out a heavy
  // one.
  float collective_power = 20;
  float collective_doubt = 10;
  float stick_doubt = 150;
  float usual_thrust_to_weight = 1.3F;
  // Taken over in the air, it learns nothing for this long, while what it found the controls doing
  // dies away. Longer leaves it out of trim.
  float settle_s = 0.08F;
  // Recent values lag by this, and this multiple of a control's own lag. Less feeds errors of the
  // fit back into the stick; more is slow to trim.
  float recent_s = 0.12F;
  float recent_lags = 1.5F;
  // Of the side push. Shorter chases the rotor's own flapping; longer drifts in a gust.
  float side_push_s = 0.6F;
  // A sudden push of this many g from the side, or twice that along its up, is a blow. More lets a
  // graze spoil the fit.
  float blow_g = 1.5F;
  float longest_blow_s = 0.2F;
  // A control that has been travelling this far a second, over this long, is flown by a wrong fit.
  // All is then learnt afresh, and from the second time with this many times the doubt, up to this.
  // Less travel takes a hard fight for that.
  float thrashing_per_s = 14;
  float thrashing_s = 0.4F;
  float more_doubt = 8;
  float most_more_doubt = 64;
  float trim_s = 2;
  float history_s = 0.5F;
};
constexpr EstimatorTuning kRotorEstimator;

// Moves a lag on by a step, and returns its mean over that.
Four Follow(Four& lagged, const Four& input, const Four& lag_s, float dt_s) {
  const Four share = dt_s / (lag_s + dt_s / 2).max(dt_s);
  const Four before = lagged;
  lagged += (input - lagged) * share;
  return input - (lagged - before) * lag_s / dt_s;
}

std::array<Channel, 4> FirstGuesses(float more) {
  const Channel stick(0, more * kRotorEstimator.stick_doubt, more);
  return {Channel(kRotorEstimator.collective_power, kRotorEstimator.collective_doubt), stick, stick,
          stick};
}

bool IsHeldStill(const Motion& before, const Motion& now) {
  return before.position == now.position && before.velocity == now.velocity &&
         before.spin_body == now.spin_body &&
         before.world_from_body.coeffs() == now.world_from_body.coeffs();
}

}  // namespace

Estimator::Estimator() : channels_(FirstGuesses(1)) {}

void Estimator::ForgetMotion() {
  last_.reset();
  for (Channel& channel : channels_) channel.Interrupt();
}

void Estimator::NoteSent(const Four& controls, const Clock& clock) {
  if (!std::exchange(has_sent_, true)) {
    sent_.Add(clock.now_s - 1, controls, kRotorEstimator.history_s);
    last_sent_ = effect_.control = recent_.control = controls;
  }
  sent_.Add(clock.now_s, controls, kRotorEstimator.history_s + clock.usual_command_age_s);
  const Four travel = (controls - std::exchange(last_sent_, controls)).abs();
  travel_per_s_ +=
      (travel - travel_per_s_ * clock.dt_s) / (clock.dt_s + kRotorEstimator.thrashing_s);
  if (travel_per_s_.maxCoeff() < kRotorEstimator.thrashing_per_s) return;
  travel_per_s_.setZero();
  channels_ = FirstGuesses(more_doubt_);
  more_doubt_ = std::min(more_doubt_ * kRotorEstimator.more_doubt, kRotorEstimator.most_more_doubt);
  learnt_s_ = 0;
}

void Estimator::Observe(const Ship& ship, const Clock& clock, const Vec3& gravity, const Vec3& wind,
                        const std::optional<Four>& applied) {
  const Motion& now = ship.motion;
  const Mat3 axes = now.world_from_body.toRotationMatrix();
  const Vec3 airflow = axes.transpose() * (now.velocity - wind);
  const Vec3 zenith = axes.transpose() * UnitOr(-gravity, Vec3::UnitZ());
  const Four rate_before =
      std::exchange(rate_, {0, now.spin_body.x(), now.spin_body.y(), now.spin_body.z()});
  const Four tilt_before = std::exchange(
      tilt_, {0, Atan2(zenith.y(), zenith.z()), Atan2(-zenith.x(), zenith.tail<2>().norm()), 0});
  const float dt_s = clock.dt_s;
  if (!last_) {
    last_ = now;
    most_push_ = std::max(most_push_, kRotorEstimator.usual_thrust_to_weight * gravity.norm());
    recent_.accel = {gravity.norm(), 0, 0, 0};
    effect_.rate = recent_.rate = rate_;
    effect_.tilt = recent_.tilt = tilt_;
    return;
  }
  if (dt_s <= 0) return;

  const double until_s = clock.now_s - clock.command_age_s;
  const Four controls = applied.value_or(sent_.Mean(until_s - dt_s, until_s));
  const Vec3 up = (axes.col(2) + last_->world_from_body * Vec3::UnitZ()).normalized();
  const Vec3 push = (now.velocity - last_->velocity) / dt_s - gravity;
  Four accel = (rate_ - rate_before) / dt_s;
  accel[0] = push.dot(up);
  const bool was_held = std::exchange(is_held_, IsHeldStill(*last_, now));
  last_ = now;
  const Causes causes{controls, (rate_ + rate_before) / 2, (tilt_ + tilt_before) / 2};
  Four lag_s;
  for (int i = 0; i < 4; ++i) lag_s[i] = channels_[i].lag_s();
  const Causes effect{Follow(effect_.control, causes.control, lag_s, dt_s),
                      Follow(effect_.rate, causes.rate, lag_s, dt_s),
                      Follow(effect_.tilt, causes.tilt, lag_s, dt_s)};

  // The ground's push says nothing of the craft.
  if (std::exchange(was_on_ground_, ship.on_ground) || ship.on_ground) {
    for (Channel& channel : channels_) channel.Interrupt();
    recent_ = {{effect_.control, Four::Zero(), tilt_}, {gravity.norm(), 0, 0, 0}};
    flown_s_ = 0;
    return;
  }
  const float blow_mps2 = kRotorEstimator.blow_g * gravity.norm();
  const bool is_struck = Across(push - side_push_, up).norm() > blow_mps2 ||
                         std::abs(accel[0] - recent_.accel[0]) > 2 * blow_mps2;
  const bool was_struck = std::exchange(struck_s_, is_struck ? struck_s_ + dt_s : 0) > 0;
  // Nor does a blow, or a game that holds it still.
  if (is_held_ || was_held ||
      ((is_struck || was_struck) && struck_s_ < kRotorEstimator.longest_blow_s)) {
    for (Channel& channel : channels_) channel.Interrupt();
    return;
  }
  flown_s_ += dt_s;
  learnt_s_ += dt_s;
  if (flown_s_ > kRotorEstimator.settle_s || trim_) Learn(causes, airflow, accel, dt_s);
  const Four share = dt_s / (dt_s + kRotorEstimator.recent_s + kRotorEstimator.recent_lags * lag_s);
  recent_.control += (effect.control - recent_.control) * share;
  recent_.rate += (effect.rate - recent_.rate) * share;
  recent_.tilt += (effect.tilt - recent_.tilt) * share;
  recent_.accel += (accel - recent_.accel) * share;
  side_push_ += (Across(push, up) - side_push_) * (dt_s / (dt_s + kRotorEstimator.side_push_s));
  const float most_push = recent_.accel[0] + channels_[0].power() * (1 - recent_.control[0]);
  most_push_ += (most_push - most_push_) * (trim_ ? dt_s / (dt_s + kRotorEstimator.trim_s) : 1);
  if (!knows_all()) return;
  const Four trim = trim_.value_or(recent_.control);
  trim_ = trim + (recent_.control - trim) * (dt_s / (dt_s + kRotorEstimator.trim_s));
}

void Estimator::Learn(const Causes& causes, const Vec3& airflow, const Four& accel, float dt_s) {
  const Four airflows(airflow.z(), airflow.y(), airflow.x(), airflow.y());
  const Four& control = causes.control;
  for (int i = 0; i < 4; ++i) {
    channels_[i].Learn({accel[i], control[i], causes.rate[i], causes.tilt[i], airflows[i],
                        control[(i + 1) % 4], control[(i + 2) % 4], control[(i + 3) % 4]},
                       dt_s);
  }
}

Four Estimator::accel() const {
  Four accel = recent_.accel;
  for (int i = 0; i < 4; ++i) {
    const Channel& channel = channels_[i];
    if (!channel.is_known()) continue;
    accel[i] += channel.power() * (effect_.control[i] - recent_.control[i]) -
                channel.damping() * (effect_.rate[i] - recent_.rate[i]) -
                channel.stiffness() * (effect_.tilt[i] - recent_.tilt[i]);
  }
  return accel;
}

void Estimator::Save(saved::Rotor& out) const {
  for (int i = 0; i < 4; ++i) channels_[i].Save(out, trim_.value_or(recent_.control)[i]);
}

void Estimator::Restore(const saved::Rotor& memory) {
  Four trim = recent_.control;
  for (int i = 0; i < 4; ++i) trim[i] = channels_[i].Restore(memory, i).value_or(trim[i]);
  if (knows_all()) trim_ = recent_.control = effect_.control = trim;
}

}  // namespace sortie::pilot::rotor
