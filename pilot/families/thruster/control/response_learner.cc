#include "pilot/families/thruster/control/response_learner.h"

#include <utility>

namespace sortie::pilot::thruster {
namespace {

struct ResponseLearnerTuning {
  // The times below suit a craft with up to this much lag, and stretch for a slower one. Higher,
  // and a slow craft's trace is too short to show its response.
  float quick_lag_s = 0.1F;
  // Shorter steps are merged, so that the history spans the same time at any tick rate. Longer
  // blurs the lag and the delay; shorter leaves less history.
  float min_sample_s = 0.03F;
  // Between the axes' turns to be fitted. Shorter learns sooner, for more CPU.
  float fit_interval_s = 0.02F;
  // The actuator's state at the start of a trace is unknown until this much has passed. Shorter
  // fits that guess; longer wastes samples.
  float run_in_s = 0.25F;
  // How long a control stays reversed without proof. Shorter may end before the proof comes; longer
  // flies a wrong guess for longer.
  float trial_s = 2;
  // How long an axis that no model explained is distrusted. Shorter, and it learns from a cutscene.
  float distrust_s = 1.5F;
  // A rollback goes one to two of these back. Shorter may restore a model that is already spoilt.
  float checkpoint_every_s = 1.5F;
  // The time constant of the mean of what the model misses. Longer notices damage later.
  float miss_memory_s = 0.5F;
  // Every axis is checked at least this often. Shorter costs CPU in steady flight.
  float longest_rest_s = 10;
  // Below this share of its full acceleration an axis counts as still. Lower refits on noise.
  float still_share = 0.01F;

  // Shares of the motion left unexplained.
  // A model this good is kept. Lower spends fits on errors that the feedback hides.
  float good_enough = 0.01F;
  // A fit is tried once the running mean passes `good_enough` over this. Higher tries more often.
  float refit_divisor = 4;
  // A fit must be this good to be taken. Higher learns from collisions; lower never learns a craft
  // that the model only roughly describes.
  float believable = 0.12F;
  // From here on, something other than the stick is moving the ship. Lower stops learning sooner.
  float misfit = 0.4F;
  // From here on the model is worse than none, and reversed wiring is considered.
  float worse_than_nothing = 1;

  // A new fit replaces the model if it leaves less than this share of the old one's error. Near 1,
  // the model changes with the noise.
  float improvement = 0.7F;
  // A speed stick's limit is raised only if the old one leaves this many times as much unexplained.
  // At 1, noise is proof; much higher, and a strong craft is flown as a weak one.
  float proof_of_gain = 1.1F;
  // After this many fits in a row have found nothing better, it tolerates this multiple of what the
  // model misses; the tolerance keeps this share of itself at each fit. A higher tolerance saves
  // CPU, and notices a small change later.
  uint8_t patience = 12;
  float tolerance_factor = 2;
  float tolerance_decay = 0.8F;
  // This many misfit axes mean that the host is moving the ship. At 1, one odd axis stops all
  // learning.
  int out_of_control_axes = 2;
};
constexpr ResponseLearnerTuning kLearner;

uint8_t Bit(int axis) { return static_cast<uint8_t>(1U << static_cast<unsigned>(axis)); }

// An axis that the sheet leaves out has zeros.
float OrAbsent(float value) { return std::max(value, AxisModel::kAbsent); }

AxisModel TravelModel(const v1::TravelAxis& axis, float sign, const v1::Thrusters& sheet) {
  return {.commands_rate = axis.commands() == v1::COMMAND_RATE,
          .accel = OrAbsent(sign > 0 ? axis.accel_mps2() : axis.reverse_accel_mps2()),
          .reverse_accel = OrAbsent(sign > 0 ? axis.reverse_accel_mps2() : axis.accel_mps2()),
          .full_rate = OrAbsent(axis.speed_mps()),
          .drag = sheet.drag_per_s(),
          .lag_s = sheet.lag_s(),
          .on_off = axis.on_off()};
}

AxisModel TurnModel(const v1::TurnAxis& axis, const v1::Thrusters& sheet) {
  return {.commands_rate = axis.commands() == v1::COMMAND_RATE,
          .accel = OrAbsent(Radians(axis.accel_dps2())),
          .reverse_accel = OrAbsent(Radians(axis.accel_dps2())),
          .full_rate = OrAbsent(Radians(axis.rate_dps())),
          .lag_s = sheet.lag_s(),
          .on_off = axis.on_off()};
}

// A stick that commands a speed shows a direction's limit only while that is reached. A fit moves
// both limits together, so a trace of speeding up could double the brakes that the pilot counts on.
AxisFit WithoutUnprovenGains(const AxisTrace& trace, AxisFit fit, const AxisModel& before) {
  if (!fit.model.commands_rate) return fit;
  for (float AxisModel::*limit : {&AxisModel::accel, &AxisModel::reverse_accel}) {
    if (fit.model.*limit <= before.*limit) continue;
    AxisModel modest = fit.model;
    modest.*limit = before.*limit;
    const AxisFit other = Assess(trace, modest, fit.delay_s);
    if (other.unexplained < kLearner.proof_of_gain * fit.unexplained) fit = other;
  }
  return fit;
}

}  // namespace

ResponseLearner::ResponseLearner(const v1::Thrusters& sheet)
    : models_{TravelModel(sheet.throttle(), kControlSigns[0], sheet),
              TravelModel(sheet.strafe_right(), kControlSigns[1], sheet),
              TravelModel(sheet.strafe_up(), kControlSigns[2], sheet),
              TurnModel(sheet.roll(), sheet),
              TurnModel(sheet.pitch(), sheet),
              TurnModel(sheet.yaw(), sheet)},
      slowness_(std::max(1.0F, sheet.lag_s() / kLearner.quick_lag_s)),
      declared_(models_),
      checkpoints_{{{models_, 0}, {models_, 0}}} {
  // A new ship's controls have been centred until now, so its very first moves can be learnt from.
  Recent(0) = {PerAxis::Zero(), PerAxis::Zero(), PerAxis::Zero(), kLearner.run_in_s * slowness_, 0};
}

void ResponseLearner::ForgetMotion() {
  if (Recent(0).usable_axes != 0 || size_ > 1) size_ = 0;
}

void ResponseLearner::Observe(const Step& step) {
  if (Step& open = Recent(0); size_ > 0 && open.dt_s < kLearner.min_sample_s * slowness_) {
    open.stick = (open.stick * open.dt_s + step.stick * step.dt_s) / (open.dt_s + step.dt_s);
    open.change += step.change;
    open.dt_s += step.dt_s;
    open.usable_axes &= step.usable_axes;
  } else {
    newest_ = (newest_ + 1) % kHistory;
    size_ = std::min(size_ + 1, kHistory);
    Recent(0) = step;
  }

  const float dt_s = step.dt_s / slowness_;
  for (int axis = 0; axis < kAxisCount; ++axis) {
    if (models_[axis].wiring == wiring_[axis].proven) continue;
    wiring_[axis].on_trial_s += dt_s;
    if (wiring_[axis].on_trial_s > kLearner.trial_s) Rewire(axis);
  }
  misfit_s_ -= misfit_s_.min(dt_s);
  rested_s_ += dt_s;
  since_checkpoint_s_ += dt_s;
  if (since_checkpoint_s_ > kLearner.checkpoint_every_s) {
    since_checkpoint_s_ = 0;
    checkpoints_ = {Checkpoint{models_, delay_s_}, checkpoints_[0]};
  }
  since_fit_s_ = std::min(since_fit_s_ + dt_s, kAxisCount * kLearner.fit_interval_s);
  while (since_fit_s_ >= kLearner.fit_interval_s) {
    since_fit_s_ -= kLearner.fit_interval_s;
    if (IsDue(next_axis_)) Refit(next_axis_);
    next_axis_ = (next_axis_ + 1) % kAxisCount;
  }
}

void ResponseLearner::NoteMiss(const Step& step, const PerAxis& miss) {
  const float blend = step.dt_s / (step.dt_s + kLearner.miss_memory_s * slowness_);
  const float per_s = 1 / step.dt_s;
  for (int axis = 0; axis < kAxisCount; ++axis) {
    if ((step.usable_axes & Bit(axis)) == 0) continue;
    // The floor keeps them from decaying into the slow arithmetic of denormal numbers.
    motion_[axis] = Mix(motion_[axis], Square(step.change[axis] * per_s) + 1e-20F, blend);
    missed_[axis] = Mix(missed_[axis], Square(miss[axis] * per_s) + 1e-24F, blend);
  }
}

bool ResponseLearner::IsDue(int axis) const {
  const float still =
      Square(kLearner.still_share * std::min(models_[axis].accel, models_[axis].reverse_accel));
  if (rested_s_[axis] > kLearner.longest_rest_s || misfit_s_[axis] > 0 ||
      models_[axis].wiring != wiring_[axis].proven)
    return true;
  if ((measured_axes_ & Bit(axis)) == 0) return motion_[axis] > still;
  const float allowed = failed_fits_[axis] < kLearner.patience
                            ? kLearner.good_enough / kLearner.refit_divisor
                            : tolerated_[axis];
  return missed_[axis] > allowed * motion_[axis] + still;
}

AxisTrace ResponseLearner::Trace(int axis) {
  AxisTrace trace{};
  float time_s = 0;
  for (int age = size_ - 1; age >= 0; --age) {
    const Step& step = Recent(age);
    const bool usable =
        (step.usable_axes & Bit(axis)) != 0 && time_s >= kLearner.run_in_s * slowness_;
    trace.samples[trace.size++] = {step.dt_s, step.stick[axis], step.rate[axis], step.change[axis],
                                   usable};
    time_s += step.dt_s;
  }
  return trace;
}

AxisFit ResponseLearner::BestFit(const AxisTrace& trace, int axis, const AxisFit& present) const {
  if (present.unexplained <= kLearner.good_enough) return present;
  const bool symmetric = axis >= kFirstTurnAxis;
  const AxisFit near = Improve(trace, present, declared_[axis], symmetric);
  if (near.unexplained < kLearner.believable) return near;
  // The present model may be too far off to be mended in small steps.
  AxisModel sheet = declared_[axis];
  sheet.wiring = present.model.wiring;
  const AxisFit afresh = Improve(trace, Assess(trace, sheet, 0), declared_[axis], symmetric);
  return afresh.unexplained < near.unexplained ? afresh : near;
}

void ResponseLearner::Refit(int axis) {
  rested_s_[axis] = 0;
  const AxisTrace trace = Trace(axis);
  if (!IsInformative(trace, declared_[axis])) return;
  const AxisFit present = Assess(trace, models_[axis], delay_s_);
  const AxisFit better = BestFit(trace, axis, present);
  const auto reversed_unexplained = [&] {
    AxisModel reversed = models_[axis];
    reversed.wiring = -reversed.wiring;
    return BestFit(trace, axis, Assess(trace, reversed, delay_s_)).unexplained;
  };
  if (better.unexplained < kLearner.believable) {
    // A short stretch of smooth motion can fit either wiring, and so proves neither.
    const bool on_trial = models_[axis].wiring != wiring_[axis].proven;
    if (on_trial && reversed_unexplained() < kLearner.misfit) return;
    if (misfit_s_[axis] < kLearner.distrust_s / 2 && !IsOutOfControl()) {
      const bool improves = better.unexplained < kLearner.improvement * present.unexplained;
      const AxisFit& fit = improves ? better : present;
      Adopt(axis, axis < kFirstTurnAxis ? WithoutUnprovenGains(trace, fit, present.model) : fit);
      failed_fits_[axis] =
          improves ? 0 : std::min<uint8_t>(failed_fits_[axis] + 1, kLearner.patience);
      const float missed = missed_[axis] / (motion_[axis] + 1e-20F);
      tolerated_[axis] = std::clamp(
          std::max(kLearner.tolerance_factor * missed, kLearner.tolerance_decay * tolerated_[axis]),
          kLearner.tolerance_factor * kLearner.good_enough, kLearner.believable);
    }
    return;
  }
  if (better.unexplained < kLearner.misfit) return;
  if (present.unexplained > kLearner.worse_than_nothing &&
      reversed_unexplained() < kLearner.believable) {
    if (!IsOutOfControl()) Rewire(axis);
    return;
  }
  misfit_s_[axis] = kLearner.distrust_s;
  // What was learnt just before this came to light may be the first moments of it.
  if (IsOutOfControl()) {
    models_ = checkpoints_[1].models;
    delay_s_ = checkpoints_[1].delay_s;
    checkpoints_[0] = checkpoints_[1];
    for (int i = 0; i < kAxisCount; ++i) models_[i].wiring = wiring_[i].proven;
  }
}

// Smooth scripted motion can fit one axis by chance, but not all of them.
bool ResponseLearner::IsOutOfControl() const {
  return (misfit_s_ > 0).count() >= kLearner.out_of_control_axes;
}

void ResponseLearner::Adopt(int axis, const AxisFit& fit) {
  models_[axis] = fit.model;
  delay_s_ = fit.delay_s;
  measured_axes_ |= Bit(axis);
  if (fit.model.wiring != wiring_[axis].proven) {
    wiring_[axis].proven = fit.model.wiring;
    if (fit.model.wiring < 0) reversed_axes_ |= Bit(axis);
  }

  // Until an axis has been measured, assume that it shares its siblings' weakness. The first hard
  // stop may come before the brakes were ever tried.
  const float strength = std::min(1.0F, fit.model.accel / declared_[axis].accel);
  const int first = axis < kFirstTurnAxis ? 0 : kFirstTurnAxis;
  for (int other = first; other < first + 3; ++other) {
    if ((measured_axes_ & Bit(other)) != 0) continue;
    models_[other].accel = declared_[other].accel * strength;
    models_[other].reverse_accel = declared_[other].reverse_accel * strength;
    models_[other].lag_s = std::max(declared_[other].lag_s, fit.model.lag_s);
  }
}

void ResponseLearner::Rewire(int axis) {
  models_[axis].wiring = -models_[axis].wiring;
  wiring_[axis].on_trial_s = 0;
  // Only motion from now on can confirm the change.
  for (int age = 0; age < size_; ++age) Recent(age).usable_axes &= static_cast<uint8_t>(~Bit(axis));
}

uint8_t ResponseLearner::TakeReversedAxes() { return std::exchange(reversed_axes_, 0); }

}  // namespace sortie::pilot::thruster
