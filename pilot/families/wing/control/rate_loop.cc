#include "pilot/families/wing/control/rate_loop.h"

namespace sortie::pilot::wing {

RateLoop::Fit RateLoop::FirstFit(const Guess& guess) {
  Fit::Terms weights;
  Fit::Terms spread;
  weights << 0, guess.gain, guess.damping, guess.others, 0, 0;
  spread << guess.gain / 2, guess.gain, -guess.damping, guess.others_spread,
      kRateLoop.falloff_spread, kRateLoop.falloff_spread;
  return {weights, spread};
}

RateLoop::RateLoop(const Guess& guess)
    : guessed_gain_(guess.gain),
      others_by_air_(guess.others_by_air),
      models_{{{FirstFit(guess)}, {FirstFit(guess)}, {FirstFit(guess)}, {FirstFit(guess)}}} {}

// Too high a figure only makes it gentle, so the uncertainty is added.
float RateLoop::gain() const {
  return std::max(std::abs(weights()[kStick]) + (known_ ? 0 : models_[best_].fit.spread(kStick)),
                  kRateLoop.least_gain * usual_gain());
}

void RateLoop::Doubt(float share) {
  compared_s_ = 0;
  for (Model& model : models_) {
    Fit::Terms doubt = model.fit.weights().cwiseAbs() * share;
    doubt[kOffset] = gain() * share;
    model.fit.Doubt(doubt);
  }
}

bool RateLoop::RivalsRest(const Sample& sample) {
  Model& best = models_[best_];
  if (rivals_rest_ && best.error > kRateLoop.waking_error_ratio * compared_error_) compared_s_ = 0;
  const bool rest = sample.is_background && known_ && compared_s_ > kRateLoop.rivals_rest_s;
  // They begin again from what the best has learnt meanwhile.
  if (rivals_rest_ && !rest) models_.fill(Model(best));
  if (!rest) {
    compared_s_ += sample.usual ? sample.dt_s : 0;
    compared_error_ = best.error;
  }
  return rest;
}

void RateLoop::CarryOver(float pressure) {
  if (pressure_ == 0) pressure_ = pressure;
  if (std::abs(pressure - pressure_) < kRateLoop.pressure_step * pressure_) return;
  const float fall = std::log(std::exchange(pressure_, pressure) / pressure);
  // The damping is counted for each unit of the root of the pressure.
  Fit::Terms rest;
  rest << fall, 0, fall / 2, others_by_air_ * fall, 0, 0;
  for (Model& model :
       rivals_rest_ ? std::span(models_).subspan(best_, 1) : std::span<Model>(models_)) {
    const Fit::Terms before = model.fit.weights();
    model.fit.Scale(Fit::Terms::Unit(kStick) * fall, kStickFalloff);
    model.fit.Scale(rest, kRestFalloff);
    // The samples in the filters were taken at the old pressure.
    const Fit::Terms undo =
        (before.array() == 0).select(1, before.array() / model.fit.weights().array());
    model.quick.array() *= undo.array();
    model.slow.array() *= undo.array();
  }
}

void RateLoop::Learn(const Sample& sample, const AirData& air) {
  rivals_rest_ = RivalsRest(sample);
  CarryOver(air.pressure);
  const float dt_s = sample.dt_s;
  const float stick = sample.stick * wiring_;
  const float quick = started_ ? Follows(dt_s, kRateLoop.filter_s) : 1;
  const float slow = started_ ? Follows(dt_s, kRateLoop.observer_s + lag_s() + dt_s) : 1;
  started_ = true;
  quick_accel_ += quick * (sample.accel - quick_accel_);
  slow_accel_ += slow * (sample.accel - slow_accel_);
  // A first guess that is far too high must not drown what would correct it.
  const float scale =
      known_ ? gain()
             : std::clamp(std::abs(weights()[kStick]) - 2 * models_[best_].fit.spread(kStick),
                          std::min(kRateLoop.quietest_gain / (air.pressure + 1), gain()), gain());
  const float noise = (kRateLoop.gain_noise * scale * (air.pressure + 1) +
                       kRateLoop.accel_noise * std::abs(quick_accel_)) *
                      std::sqrt(1 / (60 * dt_s));
  for (size_t i = 0; i < models_.size(); ++i) {
    if (rivals_rest_ && i != best_) continue;
    Model& model = models_[i];
    const float moved = (stick - model.surface) * Follows(dt_s, kRateLoop.lags_s[i]);
    const float mean_surface = stick - moved * kRateLoop.lags_s[i] / dt_s;
    model.surface += moved;
    Fit::Terms terms;
    terms << 1, mean_surface, sample.rate * air.slowness, sample.others, 0, 0;
    model.quick += quick * (terms * air.pressure - model.quick);
    model.slow += slow * (terms * air.pressure - model.slow);
    if (!sample.usual) continue;

    Fit::Terms doubt =
        (model.fit.weights().cwiseAbs().array() + kRateLoop.drift_floor * scale) * kRateLoop.drift;
    doubt[kOffset] = kRateLoop.offset_drift * scale;
    doubt.tail<2>().setConstant(kRateLoop.falloff_drift);
    model.fit.Doubt(doubt * std::sqrt(dt_s));
    const float error = model.fit.Add(model.quick, quick_accel_, noise) / (air.pressure + 1);
    if (i == best_ && !known_) {
      const float moved_by = model.fit.weights()[kStick] * (model.quick - model.slow)[kStick];
      suspicion_.explained2 += Square(moved_by / (air.pressure + 1));
      suspicion_.missed2 += Square(error);
    }
    model.error += dt_s / kRateLoop.error_memory_s * (Square(error) - model.error);
    if (known_) model.fit.Bound(kStick, kRateLoop.least_gain * usual_gain(), kFar);
    model.fit.Bound(kRate, -kFar, 0);
    for (const Term term : {kStickFalloff, kRestFalloff})
      model.fit.Bound(term, kRateLoop.least_falloff, kRateLoop.most_falloff);
  }
  if (!sample.usual) return;
  learnt_s_ += dt_s;
  // The first errors are those of the guess, and say nothing of the lag.
  if (learnt_s_ < kRateLoop.least_learning_s / 2) {
    for (Model& model : models_) model.error = 0;
  }
  for (size_t i = 0; i < models_.size() && !rivals_rest_; ++i) {
    if (models_[i].error < kRateLoop.better_lag * models_[best_].error) best_ = i;
  }
  // In a hard turn, a weak control's own effect is lost among the other axes'.
  if (learnt_s_ > kRateLoop.first_check_s && std::abs(air.load) > kRateLoop.checking_g)
    suspicion_ = {};
  if (!known_) CheckWiring(dt_s);
}

void RateLoop::CheckWiring(float dt_s) {
  const float sigmas = weights()[kStick] / models_[best_].fit.spread(kStick);
  known_ = sigmas > kRateLoop.sure_sigmas && learnt_s_ > kRateLoop.least_learning_s;

  // A control that does next to nothing, like a rudder that a computer holds, has no way round.
  const float strength = -weights()[kStick] / usual_gain() - kRateLoop.feeble_gain;
  if (sigmas > -kRateLoop.sure_sigmas || strength < 0) {
    suspicion_ = {};
    return;
  }
  // Feedback moves the stick against a disturbance, which for a while looks like a reversed
  // control.
  suspicion_.evidence_s += strength * dt_s;
  if (learnt_s_ < kRateLoop.least_learning_s / 2 ||
      suspicion_.evidence_s < kRateLoop.reversing_evidence_s ||
      suspicion_.explained2 < kRateLoop.reversing_ratio * suspicion_.missed2)
    return;
  suspicion_ = {};
  wiring_ = -wiring_;
  for (Model& model : models_) {
    model.fit.Negate(kStick);
    model.surface = -model.surface;
    model.quick[kStick] = -model.quick[kStick];
    model.slow[kStick] = -model.slow[kStick];
  }
}

float RateLoop::LastingTrim(float rate, const Vec3& others, const AirData& air) const {
  Fit::Terms terms;
  terms << 1, 0, rate * air.slowness, others, 0, 0;
  return -weights().dot(terms) / gain();
}

float RateLoop::Trim(float rate, const Vec3& others, const AirData& air) const {
  const Fit::Terms& slow = models_[best_].slow;
  const float disturbance =
      slow_accel_ - weights().dot(slow) - (gain() - weights()[kStick]) * slow[kStick];
  return LastingTrim(rate, others, air) - disturbance / (air.pressure * gain());
}

float RateLoop::StickFor(float wanted_rate, float rate, const Vec3& others, const AirData& air,
                         float delay_s) const {
  // The aircraft's own damping does part of the work, and is never cancelled.
  const float bandwidth = Bandwidth(delay_s);
  const float feedback = std::max(bandwidth + weights()[kRate] * air.slowness * air.pressure,
                                  kRateLoop.least_feedback * bandwidth);
  const float authority = Ramp(gain(), kRateLoop.least_gain * usual_gain() / 2,
                               kRateLoop.feeble_gain * usual_gain() / 2);
  return authority * (Trim(wanted_rate, others, air) +
                      feedback * (wanted_rate - rate) / (gain() * air.pressure));
}

}  // namespace sortie::pilot::wing
