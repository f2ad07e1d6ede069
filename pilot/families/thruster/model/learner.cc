#include "pilot/families/thruster/model/learner.h"

namespace sortie::pilot::thruster {
namespace {

struct LearnerTuning {
  // Shares of a trace's motion that are left unexplained.
  // A model this good is kept. Lower spends fits on errors that the feedback hides.
  float good_enough = 0.001F;
  // Other kinds of model are tried until one is this good, and a trace that is worse is an outlier.
  // Lower costs CPU on a craft that the model only roughly describes.
  float explained = 0.015F;
  // A fit to one or two traces must be this good to be taken. Higher learns from collisions.
  float believable = 0.08F;
  // From here on, something other than the stick is moving the ship. Lower never learns an odd
  // craft.
  float misfit = 0.35F;
  // A control is suspect when reversing it leaves no more than `explained` and this share of what
  // the best other fit leaves, which is at least this much. Looser turns good controls round.
  float reversed_share = 0.05F;
  float least_unreversed = 0.1F;
  float least_stick_range = 0.3F;

  // A fit is taken if it is e to this power times as probable. Near 0, the model follows the noise.
  float least_gain = 1.5F;
  // A change of strength by this factor undoes its proof. Near 1, nothing stays proven.
  float disproving_factor = 1.2F;
  // A parameter with this much information is known, and a sibling axis may assume it. Less passes
  // on guesses.
  float known_information = 10;
  // Times the usual spread, for a delay that another axis has shown. At 1, the axes argue over it.
  float known_delay_spread = 0.3F;

  // A sheet is refuted if the best model that goes this share of the way to it is e to this power
  // times less probable. Less of either reports sheets that are right.
  float refuted_power = 0.6F;
  float refuting_gain = 12;

  // Traces kept of each axis. More pin more traits at once, and every fit takes longer.
  size_t most_traces = 10;
  size_t most_traces_of_a_fork = 5;
  // With this many that it explains, a model is established, and keeps only this many outliers. So
  // one odd ship cannot outvote the rest.
  int established = 3;
  int most_outliers = 2;
  int min_samples = 4;
  // A stick this far out that moves nothing means that the game holds the ship. Lower cannot learn
  // a wide dead zone.
  float frozen_stick = 0.6F;

  // After this many fits in a row that gain nothing, the axis rests, for twice as long each time.
  // Longer saves CPU on an odd craft, and learns the next trait later.
  int patience = 4;
  float shortest_rest_s = 0.2F;
  float longest_rest_s = 12;
};
constexpr LearnerTuning kLearner;

// What axes of one kind usually have in common. Strengths are shared only as weaknesses: the first
// hard stop may come before the brakes were ever tried.
constexpr std::array kSharedParameters = {kGain,       kLimit,     kEaseTime, kDrag,
                                          kSquareDrag, kLag,       kDeadZone, kCurveLow,
                                          kCurveHigh,  kBoostDrag, kCarry};

bool CanLend(const AxisSheet& from, const AxisSheet& to, Parameter parameter) {
  if (from.axis == to.axis || from.turns() != to.turns()) return false;
  if (parameter == kDrag || parameter == kSquareDrag) return !to.is_throttle();  // It may be grip.
  return to.has_control() && from.commands_rate == to.commands_rate;
}

}  // namespace

Learner::Learner(const v1::VehicleType& sheet) : model_(sheet), wanted_axes_(model_.moving_axes()) {
  for (int axis = 0; axis < kAxisCount; ++axis) axes_[axis].first_guess = model_.values(axis);
}

Learner::Learner(const Learner& other, uint32_t doubted_axes)
    : model_(other.model_), wanted_axes_(0), has_studied_(true), is_fork_(true) {
  for (int axis = 0; axis < kAxisCount; ++axis) axes_[axis].first_guess = model_.values(axis);
  model_.Disprove(doubted_axes);
}

// Narrowed by what the other axes have shown.
Priors Learner::Plausible(int axis) const {
  Priors priors = model_.sheet(axis).Plausible();
  const bool knows_delay = std::ranges::any_of(axes_, [&](const Axis& other) {
    return &other != &axes_[axis] && other.information[kDelay] > kLearner.known_information;
  });
  if (knows_delay) priors[kDelay].spread *= kLearner.known_delay_spread;
  if (axis != 0) return priors;
  // Grip gives back no more speed than it takes from the drift.
  const AxisParameters& across = model_.values(1);
  priors[kSlipGain].high = std::max(0.0F, across[kDrag] - model_.values(0)[kDrag]);
  if (!model_.sheet(1).has_control()) priors[kCarry] = {};
  return priors;
}

AxisParameters Learner::Guess(int axis) const {
  const AxisSheet& sheet = model_.sheet(axis);
  AxisParameters guess = axes_[axis].first_guess;
  guess[kDelay] = model_.delay_s();
  if (is_fork_) return guess;
  const Priors priors = sheet.Plausible();
  for (const Parameter p : kSharedParameters) {
    float most = kLearner.known_information;
    // The two axes across the nose are more like each other than like the throttle.
    for (int other = kAxisCount - 1; other >= 0 && priors[p].spread > 0; --other) {
      const AxisSheet& lender = model_.sheet(other);
      const bool is_outranked = lender.is_throttle() && most > kLearner.known_information;
      if (!CanLend(lender, sheet, p) || axes_[other].information[p] < most || is_outranked)
        continue;
      most = axes_[other].information[p];
      const float value = model_.values(other)[p];
      guess[p] = p == kGain || p == kLimit
                     ? sheet.declared[p] * std::min(1.0F, value / lender.declared[p])
                     : std::max(sheet.declared[p] + value - lender.declared[p], priors[p].low);
      guess[p] = std::min(guess[p], priors[p].high);
    }
  }
  return guess;
}

Learner::Trial Learner::Try(int axis, const AxisTrace& trace, float unexplained, double now_s,
                            int& work) {
  const AxisSheet& sheet = model_.sheet(axis);
  const AxisParameters& present = model_.values(axis);
  Trial trial{.fit = {present, 0}, .unexplained = unexplained};
  std::optional<AxisTrace> reversed;
  if (sheet.has_control() && unexplained > kLearner.least_unreversed) reversed = trace.Reversed();
  const auto is_reversed = [&](const AxisParameters& values) {
    return trial.unexplained > kLearner.least_unreversed &&
           Unexplained(sheet, *reversed, values) <
               std::min(kLearner.explained, kLearner.reversed_share * trial.unexplained);
  };
  if (now_s < axes_[axis].rests_until_s) {
    trial.reversed = reversed && is_reversed(present);
    return trial;
  }

  const Priors priors = Plausible(axis);
  const AxisParameters guess = Guess(axis);
  std::vector<AxisTrace>& traces = axes_[axis].traces;
  traces.push_back(trace);
  const AxisFitter fitter(sheet, priors, guess, traces);
  trial.fit = fitter.Search(present, kLearner.explained);
  trial.gain = fitter.Assess(present).cost - trial.fit.cost;
  if (trial.gain > kLearner.least_gain) trial.fit = fitter.Simplify(trial.fit);
  trial.unexplained = Unexplained(sheet, trace, trial.fit.values);
  if (reversed && trial.unexplained > kLearner.least_unreversed) {
    traces.back() = *reversed;
    trial.reversed = is_reversed(present) || is_reversed(fitter.Refine(present).values);
  }
  traces.pop_back();
  work += fitter.passes();
  return trial;
}

bool Learner::IsConvincing(int axis, const Trial& trial) const {
  const std::vector<AxisTrace>& traces = axes_[axis].traces;
  const auto within = [&](float share) {
    return std::ranges::count_if(traces, [&](const AxisTrace& trace) {
      return Unexplained(model_.sheet(axis), trace, trial.fit.values) < share;
    });
  };
  if (trial.gain < kLearner.least_gain) return false;
  if (within(kLearner.misfit) >= std::max<ptrdiff_t>(kLearner.established, std::ssize(traces) / 2))
    return true;
  // A ship that has flown well by one model needs more than one trace to leave it.
  return trial.unexplained < kLearner.believable && (!is_fork_ || within(kLearner.believable) > 1);
}

void Learner::Adopt(int axis, const AxisFitter::Fit& fit) {
  const auto moves_far = [&](Parameter p) {
    const auto [low, high] = std::minmax(fit.values[p], model_.values(axis)[p]);
    return high > kLearner.disproving_factor * low;
  };
  if (std::ranges::any_of(std::array{kGain, kReverse, kLimit, kReverseLimit}, moves_far))
    model_.Disprove(AxisBit(axis));
  model_.Set(axis, fit.values);
  axes_[axis].information = fit.information;
  for (int other = 0; other < kAxisCount; ++other) {
    if (other == axis || !model_.sheet(other).moves) continue;
    const AxisParameters guess = Guess(other);
    AxisParameters values = model_.values(other);
    for (const Parameter p : kSharedParameters) {
      if (axes_[other].information[p] < 1) values[p] = guess[p];
    }
    // Traces that it has confirmed without a fit outweigh a sibling's word.
    const bool contradicted = std::ranges::any_of(axes_[other].traces, [&](const AxisTrace& trace) {
      return Unexplained(model_.sheet(other), trace, values) >
             Unexplained(model_.sheet(other), trace, model_.values(other)) + kLearner.good_enough;
    });
    if (!contradicted) model_.Set(other, values);
  }
}

void Learner::Prune(int axis) {
  Axis& own = axes_[axis];
  const auto is_outlier = [&](const AxisTrace& trace) {
    return Unexplained(model_.sheet(axis), trace, model_.values(axis)) > kLearner.explained;
  };
  const auto outliers = static_cast<int>(std::ranges::count_if(own.traces, is_outlier));
  own.explained = static_cast<int>(own.traces.size()) - outliers;
  if (own.explained >= kLearner.established) wanted_axes_ &= ~AxisBit(axis);
  const bool is_full =
      own.traces.size() > (is_fork_ ? kLearner.most_traces_of_a_fork : kLearner.most_traces);
  if (is_full) wanted_axes_ &= ~AxisBit(axis);
  if (outliers > kLearner.most_outliers && (is_full || own.explained >= kLearner.established)) {
    own.traces.erase(std::ranges::find_if(own.traces, is_outlier));
  } else if (is_full) {
    // The older half holds the first surprises, which pin the traits that were found first.
    own.traces.erase(own.traces.begin() + std::ssize(own.traces) / 2);
  }
}

void Learner::Conclude(int axis, const AxisTrace& trace, const Trial& trial, double now_s,
                       Findings& findings) {
  Axis& own = axes_[axis];
  const bool was_established = own.explained >= kLearner.established;
  own.traces.push_back(trace);
  const bool convinces = IsConvincing(axis, trial);
  if (convinces) {
    Adopt(axis, trial.fit);
    findings.learnt |= AxisBit(axis);
  }
  const float left = Unexplained(model_.sheet(axis), trace, model_.values(axis));
  if (axis < kFirstTurnAxis) findings.unexplained = std::max(findings.unexplained, left);
  if (was_established && left > kLearner.explained) findings.conflicting |= AxisBit(axis);
  if (now_s >= own.rests_until_s) {
    own.fruitless = convinces && left < kLearner.explained ? 0 : own.fruitless + 1;
    const float rest_s = std::min(
        std::ldexp(kLearner.shortest_rest_s, std::min(own.fruitless - kLearner.patience, 20)),
        kLearner.longest_rest_s);
    own.rests_until_s =
        own.fruitless < kLearner.patience ? kNever : now_s + rest_s * model_.slowness();
  }
  Prune(axis);
}

Learner::Findings Learner::Study(const Episode& episode, uint32_t axes, double now_s) {
  has_studied_ = true;
  Findings findings;
  std::array<AxisTrace, kAxisCount> traces;
  uint32_t usable = 0;
  uint32_t moved = 0;
  bool is_pushed = false;
  for (uint32_t left = model_.moving_axes(); left != 0; ++findings.work) {
    const int axis = TakeLowest(left);
    const AxisTrace& trace = traces[axis] = episode.Trace(axis);
    if (trace.usable < kLearner.min_samples) continue;
    usable |= AxisBit(axis);
    moved |= HasMoved(model_.sheet(axis), trace) || trace.samples[trace.size - 1].rate != 0
                 ? AxisBit(axis)
                 : 0;
    findings.stirred |= trace.stick_range > kLearner.least_stick_range ? AxisBit(axis) : 0;
    is_pushed = is_pushed || trace.furthest_stick > kLearner.frozen_stick;
  }
  if (is_pushed && moved == 0) return findings;

  std::array<std::optional<Trial>, kAxisCount> trials;
  int active = 0;
  int misfits = 0;
  for (uint32_t left = usable; left != 0;) {
    const int axis = TakeLowest(left);
    const float unexplained = Unexplained(model_.sheet(axis), traces[axis], model_.values(axis));
    const bool is_good = unexplained < kLearner.good_enough;
    if (is_good && !HasMoved(model_.sheet(axis), traces[axis])) continue;
    ++active;
    if (is_good) findings.borne_out |= AxisBit(axis);
    if (is_good || (axes & AxisBit(axis)) == 0) continue;
    const Trial& trial =
        trials[axis].emplace(Try(axis, traces[axis], unexplained, now_s, findings.work));
    misfits += !trial.reversed && trial.unexplained > kLearner.misfit ? 1 : 0;
  }

  // Scripted motion can fit one axis by chance, but not most of them.
  const bool is_scripted = misfits > 1 && 2 * misfits >= active;
  for (int axis = 0; axis < kAxisCount; ++axis) {
    if (is_scripted) {
      if (trials[axis] && axes_[axis].explained >= kLearner.established)
        findings.conflicting |= AxisBit(axis);
      findings.borne_out = 0;
      findings.unexplained = 1;
    } else if (trials[axis] && trials[axis]->reversed) {
      findings.reversed |= AxisBit(axis);
    } else if (trials[axis]) {
      Conclude(axis, traces[axis], *trials[axis], now_s, findings);
    } else if ((findings.borne_out & findings.stirred & wanted_axes_ & AxisBit(axis)) != 0) {
      axes_[axis].traces.push_back(traces[axis]);
      Prune(axis);
    }
  }
  return findings;
}

// A likelihood-ratio test, with the other parameters free to make up for it.
bool Learner::Refutes(int axis, Parameter parameter, float factor) const {
  const AxisSheet& sheet = model_.sheet(axis);
  const Axis& own = axes_[axis];
  if (own.explained < kLearner.established) return false;
  Priors priors = Plausible(axis);
  const AxisParameters guess = Guess(axis);
  const float cost = AxisFitter(sheet, priors, guess, own.traces).Assess(model_.values(axis)).cost;
  AxisParameters values = model_.values(axis);
  values[parameter] *= std::pow(factor, kLearner.refuted_power);
  priors[parameter].low = priors[parameter].high = values[parameter];
  return AxisFitter(sheet, priors, guess, own.traces).Search(values, 0).cost >
         cost + kLearner.refuting_gain;
}

bool Learner::Explains(const Episode& episode, uint32_t axes) const {
  while (axes != 0) {
    const int axis = TakeLowest(axes);
    const AxisTrace trace = episode.Trace(axis);
    if (trace.usable < kLearner.min_samples || !HasMoved(model_.sheet(axis), trace) ||
        Unexplained(model_.sheet(axis), trace, model_.values(axis)) > kLearner.good_enough)
      return false;
  }
  return true;
}

}  // namespace sortie::pilot::thruster
