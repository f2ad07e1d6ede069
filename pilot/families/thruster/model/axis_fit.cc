#include "pilot/families/thruster/model/axis_fit.h"

#include <Eigen/Cholesky>

namespace sortie::pilot::thruster {
namespace {

struct AxisFitTuning {
  // No error of acceleration under this share of the axis's own matters. Less chases rounding; more
  // leaves a dead zone too roughly known to aim through.
  float tolerance_share = 0.005F;
  // An error within this multiple of the noise's is put down to noise. Near 1, noise is refitted.
  float noise_margin = 3;
  // Motion is judged against at least this many tolerances, squared. Less makes much of nothing.
  float least_motion = 30;
  // Errors that lie close in time are alike, so only this share of the samples counts. More trusts
  // one trace over the sheet; less needs several to find a strong trait.
  float independent_share = 0.5F;

  // Each iteration costs up to four passes over every trace. Fewer leave work for the next episode,
  // or give up on a good start.
  int iterations = 8;
  int trial_iterations = 4;
  int simplifying_iterations = 2;
  // A trait is kept if it makes the fit e to this power times as probable. Less keeps dead zones
  // that are not there, which make the stick chatter; more misses small real ones.
  float trait_cost = 3;
  // A step that gains less than this is the last. More stops short on a flat stretch.
  float least_gain = 0.1F;
  // In plausible errors: the finite difference, and the longest step. Larger ones reach beyond
  // where the slopes hold.
  float probe = 0.02F;
  float max_step = 2;
  // Tried side by side, each at its full length and at this share of that.
  std::array<float, 4> dampings = {0, 0.003F, 0.05F, 1};
  float short_step = 0.35F;
  // A lag this much over the declared one may be a delay. Less spends fits on the question.
  float least_late_s = 0.03F;
};
constexpr AxisFitTuning kAxisFit;

float Tolerance2(const AxisSheet& sheet, const AxisTrace& trace) {
  return Square(kAxisFit.tolerance_share * sheet.usual_accel * trace.memory_s);
}

float Floor2(const AxisSheet& sheet, const AxisTrace& trace) {
  return Tolerance2(sheet, trace) + trace.noise2;
}

float Weight(const AxisTrace& trace) {
  return kAxisFit.independent_share * static_cast<float>(trace.usable) / 2;
}

// Each is a run of parameters.
constexpr std::array<std::pair<Parameter, Parameter>, 7> kTraits = {{{kDeadZone, kCurveHigh},
                                                                     {kCarry, kSlipGain},
                                                                     {kIdle, kIdle},
                                                                     {kSquareDrag, kSquareDrag},
                                                                     {kDrag, kDrag},
                                                                     {kBoostLimit, kBoostPush},
                                                                     {kDelay, kDelay}}};

// Kinds of flight model that no small step leads to from the others. Each changes `values` into a
// typical one of its kind, or returns false if the axis cannot be of it.
using Start = bool (*)(const AxisSheet& sheet, const AxisTrace& newest, AxisParameters& values);

float LastRate(const AxisTrace& trace) {
  return trace.samples[trace.size - 1].rate + trace.samples[trace.size - 1].change;
}

constexpr std::array<Start, 11> kStarts = {
    // On rails.
    [](const AxisSheet& sheet, const AxisTrace& /*newest*/, AxisParameters& values) {
      values[kDrag] = 100;
      return !sheet.has_control();
    },
    // It is at its set point at once.
    [](const AxisSheet& sheet, const AxisTrace& /*newest*/, AxisParameters& values) {
      values[kEaseTime] = values[kLag] = 0;
      values[kLimit] = 100 * sheet.full_rate;
      return sheet.commands_rate;
    },
    // It eases to its set point, and no limit binds.
    [](const AxisSheet& sheet, const AxisTrace& /*newest*/, AxisParameters& values) {
      values[kEaseTime] = sheet.full_rate / sheet.usual_accel;
      values[kLimit] = 3 * sheet.accel;
      return sheet.commands_rate;
    },
    // It eases within the sheet's limit.
    [](const AxisSheet& sheet, const AxisTrace& /*newest*/, AxisParameters& values) {
      values[kEaseTime] = sheet.full_rate / sheet.usual_accel / 3;
      values[kLimit] = sheet.accel;
      values[kReverseLimit] = 1;
      return sheet.commands_rate;
    },
    // It has reached its least speed.
    [](const AxisSheet& sheet, const AxisTrace& newest, AxisParameters& values) {
      values[kLeastRate] = LastRate(newest);
      return sheet.is_throttle();
    },
    // It is on its way up to that.
    [](const AxisSheet& sheet, const AxisTrace& newest, AxisParameters& values) {
      values[kLeastRate] = std::min(1.5F * LastRate(newest), 0.9F * sheet.full_rate);
      return sheet.is_throttle() && LastRate(newest) > 0;
    },
    // The centred throttle asks for more than that.
    [](const AxisSheet& sheet, const AxisTrace& /*newest*/, AxisParameters& values) {
      values[kIdle] = 0.6F * sheet.declared[kGain];
      values[kLeastRate] = sheet.declared[kLeastRate];
      return sheet.is_throttle();
    },
    // An afterburner, against the drag that alone sets the top speed.
    [](const AxisSheet& sheet, const AxisTrace& /*newest*/, AxisParameters& values) {
      values = sheet.declared;
      values[kBoostPush] = 2 * sheet.accel;
      values[kSquareDrag] = sheet.accel / Square(sheet.full_rate);
      return sheet.is_throttle() && !sheet.commands_rate;
    },
    // A player's curve.
    [](const AxisSheet& sheet, const AxisTrace& /*newest*/, AxisParameters& values) {
      values[kDeadZone] = 0.15F;
      values[kCurveLow] = 0.1F;
      values[kCurveHigh] = 0.3F;
      return sheet.has_control() && !sheet.on_off;
    },
    // The velocity is kept in the body's axes.
    [](const AxisSheet& sheet, const AxisTrace& /*newest*/, AxisParameters& values) {
      values[kCarry] = 1;
      return sheet.has_control() && !sheet.turns();
    },
    // A delay that the host keeps quiet about.
    [](const AxisSheet& sheet, const AxisTrace& /*newest*/, AxisParameters& values) {
      values = sheet.declared;
      values[kDelay] = 0.15F;
      return sheet.has_control();
    }};

}  // namespace

float Unexplained(const AxisSheet& sheet, const AxisTrace& trace, const AxisParameters& values) {
  const PredictionError error(trace, Guesses(sheet, {&values, 1}), /*alike=*/false);
  const float tolerance2 = Tolerance2(sheet, trace);
  return std::max(0.0F, error.mean_square[0] - tolerance2 - kAxisFit.noise_margin * trace.noise2) /
         (trace.motion2 + kAxisFit.least_motion * Floor2(sheet, trace));
}

// Each round takes most of the push that is left as felt, and so free of its price.
float UnexplainedByAnyPush(const AxisSheet& sheet, AxisTrace trace, const AxisParameters& values) {
  const Guesses guesses(sheet, {&values, 1});
  for (int round = 0; round < 3; ++round) {
    const WideVec3 push = PredictionError(trace, guesses, /*alike=*/false).push;
    trace.felt_push = {push.x[0], push.y[0], push.z[0]};
  }
  return Unexplained(sheet, trace, values);
}

bool HasMoved(const AxisSheet& sheet, const AxisTrace& trace) {
  return trace.motion2 > kAxisFit.least_motion * Floor2(sheet, trace);
}

AxisFitter::AxisFitter(const AxisSheet& sheet, const Priors& priors, const AxisParameters& guess,
                       std::span<const AxisTrace> traces)
    : sheet_(sheet), priors_(priors), guess_(guess), traces_(traces) {
  for (int p = 0; p < kParameterCount; ++p) {
    if (priors[p].spread > 0) free_[count_++] = static_cast<Parameter>(p);
  }
}

AxisFitter::Vector AxisFitter::Natural(const AxisParameters& values) const {
  Vector natural(count_);
  for (int i = 0; i < count_; ++i) natural[i] = priors_[free_[i]].ToNatural(values[free_[i]]);
  return natural;
}

AxisParameters AxisFitter::Stepped(AxisParameters values, const Vector& step) const {
  for (int i = 0; i < count_; ++i) {
    const Prior& prior = priors_[free_[i]];
    if (step[i] != 0)
      values[free_[i]] = prior.FromNatural(prior.ToNatural(values[free_[i]]) + step[i]);
  }
  return values;
}

Wide AxisFitter::Costs(std::span<const AxisParameters> values) const {
  const Vector centre = Natural(guess_);
  Wide costs = All(kFar);
  for (size_t lane = 0; lane < values.size(); ++lane)
    costs[lane] = (Natural(values[lane]) - centre).squaredNorm() / 2;
  const Guesses guesses(sheet_, values);
  for (const AxisTrace& trace : traces_) {
    const Wide ratio =
        PredictionError(trace, guesses, /*alike=*/false).mean_square / Floor2(sheet_, trace);
    for (size_t lane = 0; lane < values.size(); ++lane)
      costs[lane] += Weight(trace) * std::log1p(ratio[lane]);
    ++passes_;
  }
  return costs < kFar ? costs : All(kFar);
}

// Gauss-Newton, with slopes by finite differences and each trace weighted by its own error.
void AxisFitter::Linearise(const AxisParameters& at, Matrix& curvature, Vector& downhill) const {
  constexpr int kEach = kWidth - 1;
  constexpr int kGroups = (kParameterCount + kEach - 1) / kEach;
  Vector probes(count_);
  std::array<std::optional<Guesses>, kGroups> groups;
  for (int first = 0; first < count_; first += kEach) {
    std::array<AxisParameters, kWidth> values;
    values.fill(at);
    for (int i = first; i < std::min(first + kEach, count_); ++i) {
      const Prior& prior = priors_[free_[i]];
      const float natural = prior.ToNatural(at[free_[i]]);
      // The least rate's prior is far wider than the range over which its slope holds.
      probes[i] = kAxisFit.probe * (free_[i] == kLeastRate ? kAxisFit.probe : 1);
      if (prior.FromNatural(natural + probes[i]) >= prior.high) probes[i] = -probes[i];
      values[1 + i - first][free_[i]] = prior.FromNatural(natural + probes[i]);
    }
    groups[first / kEach].emplace(sheet_, values);
  }

  curvature = Matrix::Identity(count_, count_);
  downhill = Natural(guess_) - Natural(at);
  for (const AxisTrace& trace : traces_) {
    // A row for each error, and a lane for each parameter but the first, which is the error itself.
    std::array<std::array<Wide, kGroups>, AxisTrace::kCapacity + 3> slopes{};
    float weight = 0;
    for (int group = 0; group < kGroups && groups[group]; ++group, ++passes_) {
      const PredictionError error(trace, *groups[group], /*alike=*/true);
      weight = kAxisFit.independent_share / (Floor2(sheet_, trace) + error.mean_square[0]);
      for (int row = 0; row < error.size; ++row)
        slopes[row][group] = error.rows[row][0] - (LanesOf(1) ? Wide{} : error.rows[row]);
    }
    for (int i = 0; i < count_; ++i) {
      std::array<Wide, kGroups> sums{};
      for (int row = 0; row < trace.usable + 3; ++row) {
        for (int group = 0; group < kGroups; ++group)
          sums[group] += slopes[row][group] * slopes[row][i / kEach][1 + i % kEach];
      }
      downhill[i] += weight * sums[0][0] / probes[i];
      for (int j = 0; j < count_; ++j)
        curvature(i, j) += weight * sums[j / kEach][1 + j % kEach] / (probes[i] * probes[j]);
    }
  }
}

// Levenberg-Marquardt.
AxisFitter::Fit AxisFitter::Descend(const AxisParameters& from, int iterations) const {
  Fit best = Assess(from);
  for (int iteration = 0; iteration < iterations; ++iteration) {
    Matrix curvature;
    Vector downhill;
    Linearise(best.values, curvature, downhill);
    for (int i = 0; i < count_; ++i) {
      const Parameter p = free_[i];
      best.information[p] = curvature(i, i) - 1;
      // One that rests on a bound and pushes against it would spoil the others' step.
      if (downhill[i] < 0 ? best.values[p] > priors_[p].low : best.values[p] < priors_[p].high)
        continue;
      curvature.row(i).setZero();
      curvature.col(i).setZero();
      curvature(i, i) = 1;
      downhill[i] = 0;
    }
    std::array<AxisParameters, kWidth> tries;
    for (size_t i = 0; i < kAxisFit.dampings.size(); ++i) {
      Matrix damped = curvature;
      damped.diagonal() *= 1 + kAxisFit.dampings[i] + 1e-5F;
      Vector step = damped.ldlt().solve(downhill);
      step /= std::max(1.0F, step.cwiseAbs().maxCoeff() / kAxisFit.max_step);
      if (!step.allFinite()) step.setZero();
      tries[2 * i] = Stepped(best.values, step);
      tries[2 * i + 1] = Stepped(best.values, step * kAxisFit.short_step);
    }
    const Wide costs = Costs(tries);
    const int lane = LeastLane(costs, kAllLanes);
    const float gain = best.cost - costs[lane];
    if (gain > 0) {
      best.values = tries[lane];
      best.cost = costs[lane];
    }
    if (gain < kAxisFit.least_gain) break;
  }
  return best;
}

AxisFitter::Fit AxisFitter::Assess(const AxisParameters& values) const {
  return {values, Costs({&values, 1})[0]};
}

AxisFitter::Fit AxisFitter::Refine(const AxisParameters& from) const {
  return Descend(from, kAxisFit.iterations);
}

AxisFitter::Fit AxisFitter::Simplify(Fit fit) const {
  Priors pinned = priors_;
  for (const auto& [first, last] : kTraits) {
    Priors priors = pinned;
    AxisParameters values = fit.values;
    bool is_borrowed = false;
    for (int p = first; p <= last; ++p) {
      is_borrowed = is_borrowed || guess_[p] != sheet_.declared[p];
      priors[p].low = priors[p].high = values[p] = sheet_.declared[p];
    }
    if (is_borrowed && first != kDelay) continue;
    if (values != fit.values) {
      const AxisFitter fitter(sheet_, priors, guess_, traces_);
      const Fit simpler = fitter.Descend(values, kAxisFit.simplifying_iterations);
      passes_ += fitter.passes();
      if (simpler.cost > fit.cost + kAxisFit.trait_cost) continue;
      fit.values = simpler.values;
      fit.cost = simpler.cost;
    }
    pinned = priors;
  }
  return fit;
}

AxisFitter::Fit AxisFitter::Search(const AxisParameters& from, float enough) const {
  Fit best = Refine(from);
  const auto is_enough = [&] { return Unexplained(sheet_, traces_.back(), best.values) < enough; };
  const auto attempt = [&](AxisParameters start) {
    for (int i = 0; i < count_; ++i)
      start[free_[i]] = std::clamp(start[free_[i]], priors_[free_[i]].low, priors_[free_[i]].high);
    const Fit fit = Descend(start, kAxisFit.trial_iterations);
    if (fit.cost >= best.cost) return false;
    best = Refine(fit.values);
    return is_enough();
  };
  // A lag stands in well enough for a delay that no small step leads from the one to the other.
  if (const float late_s = best.values[kLag] - sheet_.declared[kLag];
      late_s > kAxisFit.least_late_s) {
    AxisParameters delayed = guess_;
    delayed[kLag] = sheet_.declared[kLag];
    delayed[kDelay] = best.values[kDelay] + late_s;
    attempt(delayed);
  }
  if (is_enough() || (from != guess_ && attempt(guess_))) return best;
  for (const Start start : kStarts) {
    AxisParameters values = best.values;
    if (start(sheet_, traces_.back(), values) && attempt(values)) break;
  }
  return best;
}

}  // namespace sortie::pilot::thruster
