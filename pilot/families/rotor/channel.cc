#include "pilot/families/rotor/channel.h"

#include "pilot/core/memory_frame.h"

namespace sortie::pilot::rotor {
namespace {

struct ChannelTuning {
  // The band that is fitted lies between these two times. A longer first lets changes of trim in; a
  // longer second hides the lag.
  float slow_s = 0.4F;
  float noise_s = 0.025F;
  // The first guess at the lag, which may be out by as much again.
  float usual_lag_s = 0.07F;
  // How far the rate's, the tilt's and the airflow's terms may be from 0, and the other controls'
  // as a share of the doubt of its own. Less is slow to learn them; more mistakes one for another.
  float rate_doubt = 20;
  float tilt_doubt = 60;
  float airflow_doubt = 0.3F;
  float other_share = 0.3F;
  // The fit is taken to err by at least this, and this share of the acceleration, for this long at
  // a time. Less trusts each step too far; more is slow to learn.
  float least_error = 0.02F;
  float error_share = 0.1F;
  float error_s = 0.05F;
  float misfit_s = 0.3F;
  // Nothing is learnt while the control moves by less than this, once it is known, since a control
  // that only answers a gust seems to cause it.
  float least_move = 0.01F;
  // While the control moves, a term may change by this share of itself in a second. Less misses
  // what speed and load do; more wanders.
  float drift_share = 0.04F;
  // Its power is taken this many doubts high, and is known once the doubt is this share of it.
  float caution = 2;
  float known_share = 0.12F;
  // Lags beyond these are taken for errors of the fit.
  float least_lag_s = 0.015F;
  float most_lag_s = 0.3F;
  // A stiffness that would hold full travel to more than this tilt is none.
  float most_commanded_tilt = Radians(100);
};
constexpr ChannelTuning kChannel;

}  // namespace

Channel::Channel(float power, float doubt, float more) : lag_s_(kChannel.usual_lag_s) {
  terms_[kAccel] = -kChannel.usual_lag_s;
  terms_[kControl] = power;
  Signals doubts = Signals::Constant(kChannel.other_share * doubt);
  doubts.head<kFirstOther>() << kChannel.usual_lag_s, doubt, more * kChannel.rate_doubt,
      more * kChannel.tilt_doubt, kChannel.airflow_doubt;
  covariance_ = doubts.cwiseAbs2().asDiagonal();
  Conclude();
}

void Channel::Learn(const Signals& signals, float dt_s) {
  const Signals before = std::exchange(last_, signals);
  const int steps = std::exchange(steps_, std::min(steps_ + 1, 2));
  if (steps == 0) return;
  // All at the instant between the two steps.
  Signals causes = (before + signals) / 2;
  float accel = std::exchange(causes[kAccel], (signals[kAccel] - before[kAccel]) / dt_s);
  if (steps == 1) {
    causes_ = BandPass<Signals>(causes);
    accel_ = BandPass<float>(accel);
    return;
  }
  causes = causes_.Pass(causes, kChannel.slow_s, kChannel.noise_s, dt_s);
  accel = accel_.Pass(accel, kChannel.slow_s, kChannel.noise_s, dt_s);
  if (is_known_ && std::abs(causes[kControl]) < kChannel.least_move) return;

  if (is_known_)
    covariance_.diagonal() += terms_.cwiseAbs2() * (Square(kChannel.drift_share) * dt_s);
  const float error = accel - terms_.dot(causes);
  const float noise =
      (Square(kChannel.least_error) + Square(kChannel.error_share * accel) + misfit_) *
      std::max(kChannel.error_s / dt_s, 1.0F);
  const Signals shared = covariance_ * causes;
  const float variance = std::max(causes.dot(shared), 0.0F) + noise;
  terms_ += shared * (error / variance);
  covariance_ -= shared * (shared.transpose() / variance);
  misfit_ += (Square(error * noise / variance) - misfit_) * (dt_s / (dt_s + kChannel.misfit_s));
  Conclude();
}

void Channel::Conclude() {
  constexpr float kLeastPower = 0.01F;
  const float power = terms_[kControl];
  const float doubt = std::sqrt(std::max(covariance_(kControl, kControl), 0.0F));
  is_known_ = is_known_ || doubt < kChannel.known_share * std::abs(power);
  power_ = (is_known_ && power < -kChannel.caution * doubt ? -1 : 1) *
           std::max(std::abs(power) + kChannel.caution * doubt, kLeastPower);
  if (!is_known_) return;
  lag_s_ = std::clamp(-terms_[kAccel], kChannel.least_lag_s, kChannel.most_lag_s);
  stiffness_ = -terms_[kTilt] * kChannel.most_commanded_tilt > std::abs(power) ? -terms_[kTilt] : 0;
}

void Channel::Save(saved::Rotor& out, float trim) const {
  saved::Rotor::Channel& saved = *out.add_channels();
  saved.set_trim(trim);
  if (!is_known_) return;
  for (int term = 0; term < kSignals; ++term) {
    saved.add_terms(terms_[term]);
    saved.add_variances(covariance_(term, term));
  }
}

std::optional<float> Channel::Restore(const saved::Rotor& memory, int index) {
  constexpr float kMostTerm = 1e5F;
  if (index >= memory.channels_size()) return std::nullopt;
  const saved::Rotor::Channel& saved = memory.channels(index);
  if (saved.terms_size() != kSignals || saved.variances_size() != kSignals) return std::nullopt;
  covariance_.setZero();
  for (int term = 0; term < kSignals; ++term) {
    terms_[term] = std::clamp(saved.terms(term), -kMostTerm, kMostTerm);
    covariance_(term, term) = std::clamp(saved.variances(term), 0.0F, kMostTerm);
  }
  is_known_ = true;
  Conclude();
  return std::clamp(saved.trim(), -1.0F, 1.0F);
}

}  // namespace sortie::pilot::rotor
