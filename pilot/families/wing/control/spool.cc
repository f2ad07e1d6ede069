#include "pilot/families/wing/control/spool.h"

namespace sortie::pilot::wing {
namespace {

struct SpoolTuning {
  // The lags that are tried. An engine slower than the last is worked too briskly.
  std::array<float, 5> lags_s = {0.25F, 0.5F, 1, 2, 4};
  // A change is measured from the mean over this time. Longer takes in changes of drag; shorter
  // cannot tell the longer lags apart.
  float mean_s = 3;
  // It judges once the squared changes have added up to the first of these over time, and remembers
  // the second's worth. Less goes by one move of the throttle; more is slow to learn.
  float least_evidence_s = 0.02F;
  float most_evidence_s = 1;
  // The time constant with which it changes its mind. Shorter jolts the throttle.
  float believing_s = 1.5F;
};
constexpr SpoolTuning kSpool;

}  // namespace

void Spool::SetLag(float lag_s) {
  lag_s_ = std::clamp(lag_s, kSpool.lags_s.front(), kSpool.lags_s.back());
}

void Spool::Learn(float throttle, float thrust, bool can_tell, float dt_s) {
  const PerLag lags_s(kSpool.lags_s.data());
  engines_ += (throttle - engines_) * dt_s / (lags_s + dt_s);
  const float share = can_tell ? dt_s / (kSpool.mean_s + dt_s) : 1;
  mean_engines_ += share * (engines_ - mean_engines_);
  mean_thrust_ += share * (thrust - mean_thrust_);
  if (!can_tell) return;

  const PerLag moved = engines_ - mean_engines_;
  // It forgets only as it learns, so a steady throttle loses nothing.
  const float kept = std::max(1 - moved.square().mean() * dt_s / kSpool.most_evidence_s, 0.0F);
  products_ = kept * products_ + moved * (thrust - mean_thrust_) * dt_s;
  squares_ = kept * squares_ + moved.square() * dt_s;
  if (squares_.mean() < kSpool.least_evidence_s) return;
  Eigen::Index best = 0;
  if ((products_ * products_.abs() / (squares_ + 1e-6F)).maxCoeff(&best) <= 0) return;
  lag_s_ += (lags_s[best] - lag_s_) * dt_s / (kSpool.believing_s + dt_s);
  thrust_per_throttle_ = products_[best] / (squares_[best] + 1e-6F);
}

}  // namespace sortie::pilot::wing
