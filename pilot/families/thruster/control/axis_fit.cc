#include "pilot/families/thruster/control/axis_fit.h"

#include <Eigen/Cholesky>
#include <Eigen/Core>
#include <cmath>

namespace sortie::pilot::thruster {
namespace {

struct AxisFitTuning {
  // The truth is taken to be within this factor of the data sheet, and within these limits. Tighter
  // cannot learn a very wrong sheet; looser lets a wild model explain a collision.
  float max_error_factor = 6;
  float max_delay_s = 0.5F;
  float max_lag_s = 2;
  float max_drag_per_s = 20;

  // The plausible error of each parameter, which is its unit in the fit. A larger one is learnt
  // sooner, and takes more of the blame for the others' errors. The first three are logarithms.
  float strength_scale = 0.5F;
  float asymmetry_scale = 0.1F;
  float rate_scale = 0.1F;
  float delay_scale_s = 0.06F;
  // Drag's is a share of the declared acceleration over speed, up to a limit.
  float drag_scale_share = 0.4F;
  float most_drag_scale_per_s = 0.2F;
  // Lag's is a share of the declared lag, with a floor.
  float lag_scale_share = 0.35F;
  float least_lag_scale_s = 0.03F;

  // A trace is fitted only with this many samples, this range of the stick, and this share of the
  // axis's acceleration. Less fits noise; more learns nothing from gentle flying.
  int min_samples = 6;
  float min_stick_travel = 0.15F;
  float min_accel_share = 0.02F;

  // Each costs seven passes over the trace. Fewer leave a large error to the next fit.
  int iterations = 4;
  // In plausible errors: the finite difference, and the longest step. Larger ones reach beyond
  // where the slopes hold.
  float probe = 0.2F;
  float max_step = 1.5F;
  // The first damping, and its growth after a step that fails. Less lets a parameter wander that
  // the trace hardly shows; more shortens every step.
  float damping = 0.003F;
  float damping_growth = 20;
};
constexpr AxisFitTuning kAxisFit;

enum Parameter { kStrength, kAsymmetry, kRateOrDrag, kLag, kDelay, kParameterCount };

// In units of a plausible error, so that one damping term serves all parameters.
using Step = Eigen::Matrix<float, kParameterCount, 1>;
using Residuals = Eigen::Matrix<float, AxisTrace::kCapacity, 1>;

float Near(float value, float declared) {
  return std::clamp(value, declared / kAxisFit.max_error_factor,
                    declared * kAxisFit.max_error_factor);
}

AxisFit Stepped(AxisFit fit, const Step& step, const AxisModel& declared) {
  AxisModel& model = fit.model;
  const float strength = std::exp(kAxisFit.strength_scale * step[kStrength]);
  const float asymmetry = std::exp(kAxisFit.asymmetry_scale * step[kAsymmetry]);
  model.accel = Near(model.accel * strength * asymmetry, declared.accel);
  model.reverse_accel = Near(model.reverse_accel * strength / asymmetry, declared.reverse_accel);
  if (model.commands_rate) {
    model.full_rate = Near(model.full_rate * std::exp(kAxisFit.rate_scale * step[kRateOrDrag]),
                           declared.full_rate);
  } else {
    // A craft that takes long to reach its speed can have little drag, and shows it only slowly.
    const float plausible =
        std::min(kAxisFit.most_drag_scale_per_s,
                 kAxisFit.drag_scale_share * declared.accel / declared.full_rate);
    model.drag =
        std::clamp(model.drag + plausible * step[kRateOrDrag], 0.0F, kAxisFit.max_drag_per_s);
  }
  const float plausible_s =
      std::max(kAxisFit.least_lag_scale_s, kAxisFit.lag_scale_share * declared.lag_s);
  model.lag_s = std::clamp(model.lag_s + plausible_s * step[kLag], 0.0F, kAxisFit.max_lag_s);
  fit.delay_s =
      std::clamp(fit.delay_s + kAxisFit.delay_scale_s * step[kDelay], 0.0F, kAxisFit.max_delay_s);
  return fit;
}

// A steady push, such as wind or undeclared gravity, says nothing about the stick.
void RemoveSteadyPush(const AxisTrace& trace, Residuals& changes) {
  float time_s = 0;
  for (int i = 0; i < trace.size; ++i)
    time_s += trace.samples[i].usable ? trace.samples[i].dt_s : 0;
  const float push = changes.sum() / std::max(time_s, 1e-6F);
  for (int i = 0; i < trace.size; ++i) {
    if (trace.samples[i].usable) changes[i] -= push * trace.samples[i].dt_s;
  }
}

// Walks along the trace's stick positions and sums them over time.
class StickIntegral {
 public:
  explicit StickIntegral(const AxisTrace& trace) : trace_(trace) {}

  // `time_s` never goes back. Before the trace, the stick is taken to be where it starts.
  float Until(float time_s) {
    while (at_ + 1 < trace_.size && time_s > start_s_ + trace_.samples[at_].dt_s) {
      start_s_ += trace_.samples[at_].dt_s;
      sum_ += trace_.samples[at_].stick * trace_.samples[at_].dt_s;
      ++at_;
    }
    return sum_ + trace_.samples[at_].stick * (time_s - start_s_);
  }

 private:
  const AxisTrace& trace_;
  int at_ = 0;
  float start_s_ = 0;
  float sum_ = 0;
};

Residuals Mismatch(const AxisTrace& trace, const AxisFit& fit) {
  Residuals residuals = Residuals::Zero();
  StickIntegral integral(trace);
  float actuator = fit.model.wiring * trace.samples[0].stick;
  float time_s = -fit.delay_s;
  float before = integral.Until(time_s);
  for (int i = 0; i < trace.size; ++i) {
    const AxisTrace::Sample& sample = trace.samples[i];
    time_s += sample.dt_s;
    const float after = integral.Until(time_s);
    const float setting = fit.model.Actuate((after - before) / sample.dt_s, sample.dt_s, actuator);
    before = after;
    if (sample.usable) {
      residuals[i] = sample.change - fit.model.Change(setting, sample.rate, sample.dt_s);
    }
  }
  if (!fit.model.commands_rate) RemoveSteadyPush(trace, residuals);
  return residuals;
}

float MotionEnergy(const AxisTrace& trace, const AxisModel& model) {
  Residuals changes = Residuals::Zero();
  for (int i = 0; i < trace.size; ++i) {
    if (trace.samples[i].usable) changes[i] = trace.samples[i].change;
  }
  if (!model.commands_rate) RemoveSteadyPush(trace, changes);
  return changes.squaredNorm() + 1e-20F;
}

}  // namespace

bool IsInformative(const AxisTrace& trace, const AxisModel& declared) {
  int usable = 0;
  float low = 1;
  float high = -1;
  float dt2 = 0;
  for (int i = 0; i < trace.size; ++i) {
    const AxisTrace::Sample& sample = trace.samples[i];
    low = std::min(low, sample.stick);
    high = std::max(high, sample.stick);
    usable += sample.usable ? 1 : 0;
    dt2 += sample.usable ? sample.dt_s * sample.dt_s : 0;
  }
  const auto [least, most] = std::minmax(declared.accel, declared.reverse_accel);
  const float weakest = kAxisFit.min_accel_share * std::max(least, most / 2);
  return usable >= kAxisFit.min_samples && high - low >= kAxisFit.min_stick_travel &&
         MotionEnergy(trace, declared) > weakest * weakest * dt2;
}

AxisFit Assess(const AxisTrace& trace, const AxisModel& model, float delay_s) {
  AxisFit fit{model, delay_s, 0};
  fit.unexplained = Mismatch(trace, fit).squaredNorm() / MotionEnergy(trace, model);
  return fit;
}

// Levenberg-Marquardt: damped Gauss-Newton steps, with slopes by finite differences.
AxisFit Improve(const AxisTrace& trace, const AxisFit& from, const AxisModel& declared,
                bool symmetric) {
  const float energy = MotionEnergy(trace, from.model);
  AxisFit best = from;
  float damping = kAxisFit.damping;
  for (int iteration = 0; iteration < kAxisFit.iterations; ++iteration) {
    const Residuals residuals = Mismatch(trace, best);
    Eigen::Matrix<float, AxisTrace::kCapacity, kParameterCount> slopes;
    for (int p = 0; p < kParameterCount; ++p) {
      const AxisFit probe = Stepped(best, Step::Unit(p) * kAxisFit.probe, declared);
      slopes.col(p) = (residuals - Mismatch(trace, probe)) / kAxisFit.probe;
    }
    if (symmetric) slopes.col(kAsymmetry).setZero();
    // A parameter that rests on its lower bound and pushes against it would spoil the others' step.
    if (best.delay_s <= 0 && slopes.col(kDelay).dot(residuals) < 0) slopes.col(kDelay).setZero();
    if (!best.model.commands_rate && best.model.drag <= 0 &&
        slopes.col(kRateOrDrag).dot(residuals) < 0) {
      slopes.col(kRateOrDrag).setZero();
    }
    Eigen::Matrix<float, kParameterCount, kParameterCount> normal =
        slopes.transpose().lazyProduct(slopes) / energy;
    normal.diagonal().array() += damping;
    Step step = normal.ldlt().solve(slopes.transpose().lazyProduct(residuals) / energy);
    step /= std::max(1.0F, step.cwiseAbs().maxCoeff() / kAxisFit.max_step);

    AxisFit next = Stepped(best, step, declared);
    next.unexplained = Mismatch(trace, next).squaredNorm() / energy;
    if (next.unexplained < best.unexplained) {
      best = next;
    } else {
      damping *= kAxisFit.damping_growth;
    }
  }
  return best;
}

}  // namespace sortie::pilot::thruster
