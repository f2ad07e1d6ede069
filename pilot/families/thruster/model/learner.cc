#include "pilot/families/thruster/model/learner.h"

#include "pilot/families/thruster/model/delay_scan.h"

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
  // A ship obeys its stick if a fit leaves under this share of what it leaves without the stick,
  // and the stick has this share of its declared strength. Looser learns from cutscenes.
  float obeying_share = 0.2F;
  float least_strength = 0.2F;
  // Nor may it ease over more than this multiple of the time that its sheet gives for reaching the
  // full rate, or lag for this much longer than declared. Less cannot learn a very sluggish craft.
  float slowest_share = 10;
  float longest_lag_s = 0.8F;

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
  // How often an axis asks for another trace to settle that. More costs fits for a sheet that is
  // right.
  int most_retrials = 8;
  // A value has to have stood for this long. Shorter reports a passing fit.
  float suspected_for_s = 1.2F;

  // Traces kept of each axis. More pin more traits at once, and every fit takes longer.
  size_t most_traces = 10;
  size_t most_traces_of_a_fork = 5;
  // With this many that it explains, a model is established, and keeps only this many outliers. So
  // one odd ship cannot outvote the rest.
  int established = 3;
  int most_outliers = 2;
  // The pilot has felt a new push after this long. Shorter bends the model to it meanwhile.
  float push_felt_in_s = 3;
  // Of cruise speed, the least that a ship can go backwards once it has been seen to.
  float backing_share = 0.05F;
  // Of traces that hold no surprise, it keeps one in this long. Shorter fills the store with
  // copies.
  float alike_within_s = 0.2F;
  int min_samples = 4;
  // Soon after a cutscene, it learns only from an episode in which it explains every axis, and at
  // least this many. Fewer learn from the cutscene; more are slow to learn a craft that looked like
  // one.
  int least_plain_axes = 3;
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

AxisParameters Backing(const AxisSheet& throttle, AxisParameters values) {
  values[kIdle] = 0;
  if (values[kLeastRate] >= 0) values[kLeastRate] = -throttle.full_rate;
  return values;
}

bool Obeys(const AxisSheet& sheet, const AxisTrace& trace, const AxisParameters& values,
           float unexplained) {
  if (!sheet.has_control()) return true;
  const float slowest_s = sheet.declared[kEaseTime] + sheet.declared[kLag] +
                          kLearner.slowest_share * sheet.full_rate / sheet.accel;
  if (values[kGain] < kLearner.least_strength * sheet.declared[kGain] ||
      values[kLimit] < kLearner.least_strength * sheet.declared[kLimit] ||
      values[kEaseTime] > slowest_s ||
      values[kLag] > kLearner.longest_lag_s + 2 * sheet.declared[kLag])
    return false;
  return unexplained < kLearner.explained || trace.furthest_stick < kLearner.least_stick_range ||
         unexplained < kLearner.obeying_share * Unexplained(sheet, trace.Centred(), values);
}

}  // namespace

Learner::Learner(const v1::VehicleType& sheet) : model_(sheet), wanted_axes_(model_.moving_axes()) {
  for (int axis = 0; axis < kAxisCount; ++axis)
    axes_[axis].trusted = axes_[axis].first_guess = model_.values(axis);
}

Learner::Learner(const Learner& other, uint32_t doubted_axes)
    : model_(other.model_),
      wanted_axes_(0),
      tainted_axes_(other.tainted_axes_),
      has_backed_(other.has_backed_),
      has_studied_(true),
      is_fork_(true) {
  for (int axis = 0; axis < kAxisCount; ++axis)
    axes_[axis].trusted = axes_[axis].first_guess = model_.values(axis);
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
  if (has_backed_) {
    priors[kIdle].high = 0;
    priors[kLeastRate].high = -kLearner.backing_share * model_.cruise_mps();
  }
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
  // A ship that speeds up against a closed throttle may only be on its way to its least speed.
  const bool may_idle = sheet.is_throttle() && trace.highest_stick < kLearner.least_stick_range;
  if (sheet.has_control() && !may_idle && unexplained > kLearner.least_unreversed)
    reversed = trace.Reversed();
  const auto is_reversed = [&](const AxisParameters& values) {
    return trial.unexplained > kLearner.least_unreversed &&
           Unexplained(sheet, *reversed, values) <
               std::min(kLearner.explained, kLearner.reversed_share * trial.unexplained);
  };
  // No fit may explain away what the reversed control accounts for exactly.
  const bool is_plain =
      reversed && Unexplained(sheet, *reversed, axes_[axis].trusted) < kLearner.good_enough;
  if (is_plain || now_s < axes_[axis].rests_until_s) {
    trial.reversed = is_plain || (reversed && is_reversed(present));
    trial.obeys = Obeys(sheet, trace, present, unexplained);
    return trial;
  }

  const Priors priors = Plausible(axis);
  const AxisParameters guess = Guess(axis);
  std::vector<AxisTrace>& traces = axes_[axis].traces;
  traces.push_back(trace);
  const AxisFitter fitter(sheet, priors, guess, traces);
  trial.fit = fitter.Search(present, kLearner.explained);
  // A throttle that does nothing is better explained by a least speed than by no engine.
  if (sheet.is_throttle() && !Obeys(sheet, trace, trial.fit.values, 0)) {
    AxisParameters values = present;
    values[kLeastRate] = std::min(trace.samples[trace.size - 1].rate, priors[kLeastRate].high);
    trial.fit = fitter.Refine(values);
  }
  trial.gain = fitter.Assess(present).cost - trial.fit.cost;
  if (trial.gain > kLearner.least_gain) trial.fit = fitter.Simplify(trial.fit);
  trial.unexplained = Unexplained(sheet, trace, trial.fit.values);
  if (reversed && trial.unexplained > kLearner.least_unreversed) {
    traces.back() = *reversed;
    trial.reversed = is_reversed(present) || is_reversed(fitter.Refine(present).values);
  }
  traces.pop_back();
  work += fitter.passes();
  trial.obeys = Obeys(sheet, trace, trial.fit.values, trial.unexplained);
  return trial;
}

bool Learner::IsConvincing(int axis, const Trial& trial) const {
  const std::vector<AxisTrace>& traces = axes_[axis].traces;
  const auto within = [&](float share) {
    return std::ranges::count_if(traces, [&](const AxisTrace& trace) {
      return Unexplained(model_.sheet(axis), trace, trial.fit.values) < share;
    });
  };
  if (trial.gain < kLearner.least_gain || !trial.obeys) return false;
  if (within(kLearner.misfit) >= std::max<ptrdiff_t>(kLearner.established, std::ssize(traces) / 2))
    return true;
  // A ship that has flown well by one model needs more than one trace to leave it.
  return trial.unexplained < kLearner.believable && (!is_fork_ || within(kLearner.believable) > 1);
}

// Takes a new delay if, with what was trusted before, it explains several axes that failed.
bool Learner::FindsDelay(const Traces& traces, uint32_t axes) {
  std::array<AxisParameters, kAxisCount> values;
  uint32_t failing = 0;
  for (uint32_t left = axes; left != 0;) {
    const int axis = TakeLowest(left);
    values[axis] = axes_[axis].trusted;
    if (Unexplained(model_.sheet(axis), traces[axis], model_.values(axis)) > kLearner.explained)
      failing |= AxisBit(axis);
  }
  if (std::popcount(failing) < 2 || (failing & established_axes()) != 0) return false;
  const float delay_s = BestDelay(model_, values, traces, axes);
  for (uint32_t left = axes; left != 0;) {
    const int axis = TakeLowest(left);
    values[axis][kDelay] = delay_s;
    if (Unexplained(model_.sheet(axis), traces[axis], values[axis]) > kLearner.explained ||
        ((failing & AxisBit(axis)) != 0 && !HasMoved(model_.sheet(axis), traces[axis])))
      return false;
  }
  for (int axis = 0; axis < kAxisCount; ++axis) {
    axes_[axis].trusted[kDelay] = delay_s;
    if ((axes & AxisBit(axis)) != 0) model_.Set(axis, axes_[axis].trusted);
  }
  return true;
}

void Learner::Restart(int axis, const AxisParameters& values) {
  Axis& own = axes_[axis];
  own = {.first_guess = is_fork_ ? values : own.first_guess, .trusted = values};
  model_.Set(axis, own.trusted);
}

// A push is dear to a fit, which would rather bend the model. But it is the better account if it
// alone explains a moving stick.
bool Learner::IsPushed(int axis, const AxisTrace& trace, float unexplained, double now_s) {
  const AxisSheet& sheet = model_.sheet(axis);
  const AxisParameters trusted = axes_[axis].trusted;
  const bool is_stirred = trace.late_stick_range > kLearner.least_stick_range;
  if (sheet.turns() || !model_.sheet(1).has_control() || !sheet.has_control() ||
      unexplained < kLearner.explained ||
      !(is_stirred || now_s < pushed_at_s_ + kLearner.push_felt_in_s) ||
      UnexplainedByAnyPush(sheet, trace, trusted) > kLearner.good_enough)
    return false;
  if (is_stirred) pushed_at_s_ = now_s;
  if (is_stirred && axes_[axis].explained < kLearner.established) Restart(axis, trusted);
  return true;
}

void Learner::NoteBacking() {
  has_backed_ = true;
  for (AxisParameters* values : {&axes_[0].trusted, &axes_[0].first_guess})
    *values = Backing(model_.sheet(0), *values);
  model_.Set(0, Backing(model_.sheet(0), model_.values(0)));
}

// What was learnt since the model was last borne out may have come from a cutscene.
bool Learner::FallsBack(int axis, const AxisTrace& trace, float unexplained) {
  Axis& own = axes_[axis];
  const AxisSheet& sheet = model_.sheet(axis);
  if ((tainted_axes_ & AxisBit(axis)) == 0 || unexplained < kLearner.explained ||
      trace.furthest_stick < kLearner.least_stick_range || !HasMoved(sheet, trace))
    return false;
  for (const AxisParameters& values : {own.trusted, sheet.declared}) {
    if (Unexplained(sheet, trace, values) > kLearner.good_enough) continue;
    Restart(axis, values);
    return true;
  }
  return false;
}

void Learner::Adopt(int axis, const AxisFitter::Fit& fit) {
  const auto moves_far = [&](Parameter p) {
    const auto [low, high] = std::minmax(fit.values[p], model_.values(axis)[p]);
    return high > kLearner.disproving_factor * low;
  };
  if (std::ranges::any_of(std::array{kGain, kReverse, kLimit, kReverseLimit}, moves_far))
    model_.Disprove(AxisBit(axis));
  const float more_delay_s = std::max(0.0F, fit.values[kDelay] - model_.delay_s());
  model_.Set(axis, fit.values);
  axes_[axis].information = fit.information;
  for (int other = 0; other < kAxisCount; ++other) {
    if (other == axis || !model_.sheet(other).moves) continue;
    const AxisParameters guess = Guess(other);
    AxisParameters values = model_.values(other);
    const float own_lag_s = std::min(values[kLag], model_.sheet(other).declared[kLag]);
    values[kLag] = std::max(values[kLag] - more_delay_s, own_lag_s);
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
  own.before.reset();
  own.confirmed_at_s = now_s;
  findings.stored |= AxisBit(axis);
  findings.work += static_cast<int>(own.traces.size()) * kAxisCount;
  const bool convinces = IsConvincing(axis, trial);
  if (convinces) {
    own.before = model_.values(axis);
    Adopt(axis, trial.fit);
    own.fit_edition = model_.fit_edition();
    findings.learnt |= AxisBit(axis);
    findings.fitted |= AxisBit(axis);
  }
  const float left = Unexplained(model_.sheet(axis), trace, model_.values(axis));
  if (axis < kFirstTurnAxis) findings.unexplained = std::max(findings.unexplained, left);
  if (left < kLearner.explained) findings.explained |= AxisBit(axis);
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

bool Learner::Confirm(int axis, const AxisTrace& trace, double now_s) {
  Axis& own = axes_[axis];
  const bool is_stirred = trace.stick_range > kLearner.least_stick_range;
  if (is_stirred) {
    own.trusted = model_.values(axis);
    tainted_axes_ &= ~AxisBit(axis);
  }
  // A steady stick shows little, but it pins a strength that a fit has suggested.
  const bool pins = own.information[kGain] > 0 && trace.furthest_stick > kLearner.frozen_stick;
  // Ships that start together fly much the same trace.
  const bool is_new = now_s > own.confirmed_at_s + kLearner.alike_within_s;
  if ((wanted_axes_ & AxisBit(axis)) == 0 || !is_new || !(is_stirred || pins)) return false;
  own.confirmed_at_s = now_s;
  own.before.reset();
  own.traces.push_back(trace);
  Prune(axis);
  return true;
}

// Tries a fit to each of `axes` that the model fails, and counts what no fit explains.
Learner::Hearing Learner::Hear(const Traces& traces, uint32_t usable, uint32_t axes, double now_s,
                               Findings& findings) {
  Hearing hearing;
  for (uint32_t left = usable; left != 0;) {
    const int axis = TakeLowest(left);
    const AxisTrace& trace = traces[axis];
    const bool is_asked = (axes & AxisBit(axis)) != 0;
    float unexplained = Unexplained(model_.sheet(axis), trace, model_.values(axis));
    // A dead zone that is not there makes the stick chatter, and that passes for noise.
    const float dead_zone = model_.values(axis)[kDeadZone];
    const bool chatters =
        is_asked && trace.stick_range > dead_zone && trace.furthest_stick < 2 * dead_zone;
    const bool is_good = unexplained < kLearner.good_enough && !chatters;
    if (is_good && !HasMoved(model_.sheet(axis), trace)) continue;
    ++hearing.active;
    if (is_good) {
      findings.borne_out |= AxisBit(axis);
    } else if (FallsBack(axis, trace, unexplained)) {
      findings.learnt |= AxisBit(axis);
      unexplained = 0;
    } else if (is_asked && IsPushed(axis, trace, unexplained, now_s)) {
      findings.pushed |= AxisBit(axis);
      unexplained = 0;
    } else if (is_asked) {
      const Trial& trial =
          hearing.trials[axis].emplace(Try(axis, trace, unexplained, now_s, findings.work));
      unexplained = trial.reversed ? 0 : trial.obeys ? trial.unexplained : 1;
    }
    hearing.misfits += unexplained > kLearner.misfit ? 1 : 0;
    hearing.explained += unexplained < kLearner.explained ? 1 : 0;
  }
  return hearing;
}

Learner::Findings Learner::Study(const Episode& episode, uint32_t axes, bool wary, double now_s) {
  has_studied_ = true;
  Findings findings;
  Traces traces;
  uint32_t usable = 0;
  bool has_moved = false;
  bool is_pushed = false;
  for (uint32_t left = model_.moving_axes(); left != 0; ++findings.work) {
    const int axis = TakeLowest(left);
    const AxisTrace& trace = traces[axis] = episode.Trace(axis);
    if (trace.usable < kLearner.min_samples) continue;
    usable |= AxisBit(axis);
    has_moved =
        has_moved || HasMoved(model_.sheet(axis), trace) || trace.samples[trace.size - 1].rate != 0;
    findings.stirred |= trace.stick_range > kLearner.least_stick_range ? AxisBit(axis) : 0;
    is_pushed = is_pushed || trace.furthest_stick > kLearner.frozen_stick;
  }
  if (is_pushed && !has_moved) return {.scripted = true, .unexplained = 1, .work = findings.work};
  if (std::popcount(axes) > 1) {
    findings.work += 4 * std::popcount(usable);
    if (FindsDelay(traces, usable)) findings.learnt = axes;
  }

  const Hearing hearing = Hear(traces, usable, axes, now_s, findings);
  // Scripted motion can fit one axis by chance, but not most of them.
  findings.scripted =
      hearing.misfits > (wary ? 0 : 1) && (wary ? 3 : 2) * hearing.misfits >= hearing.active;
  const bool is_plain =
      hearing.explained == hearing.active && hearing.active >= kLearner.least_plain_axes;
  const bool is_doubtful = findings.scripted || (wary && !is_plain);
  if (findings.scripted) {
    findings.borne_out = 0;
    findings.unexplained = 1;
  }
  for (int axis = 0; axis < kAxisCount; ++axis) {
    const std::optional<Trial>& trial = hearing.trials[axis];
    if (is_doubtful) {
      if (trial && axes_[axis].explained >= kLearner.established)
        findings.conflicting |= AxisBit(axis);
    } else if (trial && trial->reversed) {
      findings.reversed |= AxisBit(axis);
      if (axis < kFirstTurnAxis) findings.unexplained = 1;
    } else if (trial) {
      Conclude(axis, traces[axis], *trial, now_s, findings);
    } else if ((findings.borne_out & AxisBit(axis)) != 0) {
      findings.stored |= Confirm(axis, traces[axis], now_s) ? AxisBit(axis) : 0;
    }
  }
  return findings;
}

void Learner::Retract(uint32_t axes, uint32_t fit_edition) {
  tainted_axes_ = model_.moving_axes();
  while (axes != 0) {
    const int axis = TakeLowest(axes);
    Axis& own = axes_[axis];
    if (own.explained >= kLearner.established || !own.before || own.fit_edition > fit_edition)
      continue;
    own.traces.pop_back();
    Adopt(axis, {*std::exchange(own.before, std::nullopt), 0});
    Prune(axis);
  }
}

// A likelihood-ratio test, with the other parameters free to make up for it.
bool Learner::Refutes(int axis, Parameter parameter, float factor, double now_s, int& work) {
  Axis& own = axes_[axis];
  if (own.explained < std::ssize(own.traces) - 1 || own.explained == 0 ||
      own.retrials >= kLearner.most_retrials)
    return false;
  // A young model goes through stages that it soon leaves.
  const float value = model_.values(axis)[parameter];
  if (const auto [low, high] = std::minmax(value, own.suspected[parameter]);
      high > kLearner.disproving_factor * low) {
    own.suspected[parameter] = value;
    own.suspected_at_s = now_s;
  }
  wanted_axes_ |= AxisBit(axis);
  if (now_s < own.suspected_at_s + kLearner.suspected_for_s * model_.slowness()) return false;
  Priors priors = Plausible(axis);
  const AxisParameters guess = Guess(axis);
  const AxisFitter fitter(model_.sheet(axis), priors, guess, own.traces);
  const float cost = fitter.Assess(model_.values(axis)).cost;
  AxisParameters values = model_.values(axis);
  values[parameter] *= std::pow(factor, kLearner.refuted_power);
  priors[parameter].low = priors[parameter].high = values[parameter];
  const bool refutes = fitter.Search(values, 0).cost > cost + kLearner.refuting_gain;
  work += fitter.passes();
  own.retrials += refutes ? 0 : 1;
  return refutes;
}

uint32_t Learner::established_axes() const {
  uint32_t axes = 0;
  for (int axis = 0; axis < kAxisCount; ++axis)
    axes |= axes_[axis].explained >= kLearner.established ? AxisBit(axis) : 0;
  return axes;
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
