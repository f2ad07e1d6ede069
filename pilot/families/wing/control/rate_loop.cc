#include "pilot/families/wing/control/rate_loop.h"

namespace sortie::pilot::wing {
namespace {

constexpr float kQuickS = 0.04F;
constexpr float kSlowS = 0.12F;
constexpr float kErrorMemoryS = 8;
constexpr float kLeastGainShare = 0.02F;
constexpr float kFeebleShare = 0.1F;
constexpr float kLeastLearningS = 1;
// Of its own size in a second. The offset takes up trim and torque, and so must follow sooner.
constexpr float kDrift = 0.03F;
constexpr float kOffsetDrift = 0.03F;

LinearFit<6> FirstFit(const RateLoop::Guess& guess) {
  LinearFit<6>::Terms weights;
  LinearFit<6>::Terms spread;
  weights << 0, guess.gain, guess.damping, guess.others;
  spread << guess.gain / 2, guess.gain, -guess.damping, guess.others_spread;
  return {weights, spread};
}

}  // namespace

RateLoop::RateLoop(const Guess& guess)
    : guessed_gain_(guess.gain),
      models_{{{FirstFit(guess)}, {FirstFit(guess)}, {FirstFit(guess)}, {FirstFit(guess)}}} {}

// Too high a figure only makes it gentle, so doubt counts upwards.
float RateLoop::gain() const {
  return std::max(std::abs(weights()[kStick]) + (known_ ? 0 : models_[best_].fit.spread(kStick)),
                  kLeastGainShare * guessed_gain_);
}

void RateLoop::Doubt(float share) {
  for (Model& model : models_) {
    Fit::Terms doubt = model.fit.weights().cwiseAbs() * share;
    doubt[kOffset] = gain() * share;
    model.fit.Doubt(doubt);
  }
}

void RateLoop::Learn(const Sample& sample, const AirData& air) {
  const float dt_s = sample.dt_s;
  const float stick = sample.stick * wiring_;
  const float quick = started_ ? Follows(dt_s, kQuickS) : 1;
  const float slow = started_ ? Follows(dt_s, kSlowS + lag_s() + dt_s) : 1;
  started_ = true;
  quick_accel_ += quick * (sample.accel - quick_accel_);
  slow_accel_ += slow * (sample.accel - slow_accel_);
  const float scale = gain();
  const float noise = (0.02F * scale * (air.pressure + 1) + 0.15F * std::abs(quick_accel_)) *
                      std::sqrt(1 / (60 * dt_s));
  for (size_t i = 0; i < models_.size(); ++i) {
    Model& model = models_[i];
    const float moved = (stick - model.surface) * Follows(dt_s, kLagsS[i]);
    const float mean_surface = stick - moved * kLagsS[i] / dt_s;
    model.surface += moved;
    Fit::Terms terms;
    terms << 1, mean_surface, sample.rate * air.slowness, sample.others;
    model.quick += quick * (terms * air.pressure - model.quick);
    model.slow += slow * (terms * air.pressure - model.slow);
    if (!sample.usual) continue;

    Fit::Terms doubt = (model.fit.weights().cwiseAbs().array() + 0.2F * scale) * kDrift;
    doubt[kOffset] = kOffsetDrift * scale;
    model.fit.Doubt(doubt * std::sqrt(dt_s));
    const float error = model.fit.Add(model.quick, quick_accel_, noise) / (air.pressure + 1);
    model.error += dt_s / kErrorMemoryS * (Square(error) - model.error);
    if (known_) model.fit.Bound(kStick, kLeastGainShare * guessed_gain_, kFar);
    model.fit.Bound(kRate, -kFar, 0);
  }
  if (!sample.usual) return;
  learnt_s_ += dt_s;
  // The first errors are those of the guess, and say nothing of the lag.
  if (learnt_s_ < kLeastLearningS / 2) {
    for (Model& model : models_) model.error = 0;
  }
  for (size_t i = 0; i < models_.size(); ++i) {
    if (models_[i].error < 0.85F * models_[best_].error) best_ = i;
  }
  if (!known_) CheckWiring();
}

void RateLoop::CheckWiring() {
  constexpr float kSure = 5;
  const float sureness = weights()[kStick] / models_[best_].fit.spread(kStick);
  known_ = sureness > kSure && learnt_s_ > kLeastLearningS;
  // A control that does next to nothing, like a rudder that a computer holds, has no way round.
  if (sureness > -kSure || weights()[kStick] > -kFeebleShare * guessed_gain_ ||
      learnt_s_ < kLeastLearningS / 2)
    return;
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
  terms << 1, 0, rate * air.slowness, others;
  return -weights().dot(terms) / gain();
}

float RateLoop::Trim(float rate, const Vec3& others, const AirData& air) const {
  const Fit::Terms& slow = models_[best_].slow;
  const float left_over =
      slow_accel_ - weights().dot(slow) - (gain() - weights()[kStick]) * slow[kStick];
  return LastingTrim(rate, others, air) - left_over / (air.pressure * gain());
}

float RateLoop::StickFor(float wanted_rate, float rate, const Vec3& others, const AirData& air,
                         float delay_s) const {
  // The aircraft's own damping does part of the work, and is never cancelled.
  const float bandwidth = Bandwidth(delay_s);
  const float added =
      std::max(bandwidth + weights()[kRate] * air.slowness * air.pressure, 0.3F * bandwidth);
  const float worth =
      Ramp(gain(), kLeastGainShare * guessed_gain_ / 2, kFeebleShare * guessed_gain_ / 2);
  return worth *
         (Trim(wanted_rate, others, air) + added * (wanted_rate - rate) / (gain() * air.pressure));
}

}  // namespace sortie::pilot::wing
