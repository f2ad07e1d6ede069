#include "pilot/families/thruster/model/model_watch.h"

#include "pilot/families/thruster/model/sheet_suspects.h"

namespace sortie::pilot::thruster {
namespace {

struct ModelWatchTuning {
  // An episode lasts this long. Longer shows more of the craft at once, and is learnt from later.
  float episode_s = 0.75F;
  // A surprise is a mean square of error above this share of the motion's, plus that of this share
  // of the axis's acceleration. Lower bothers the learner with what it will not mend.
  float surprise_share = 0.0015F;
  float still_share = 0.012F;
  // A few episodes end as soon as this, at this many surprises: a new ship's, and those after a
  // change. More of them fill the learner with traces that are too short to pin much.
  float hurried_s = 0.22F;
  float hurried_surprises = 10;
  int hurried_episodes = 4;
  // After an episode that taught nothing, it tolerates this multiple of that error, and keeps this
  // share of the tolerance with each episode. More saves CPU, and notices a change later.
  float tolerance_factor = 1.5F;
  float tolerance_kept = 0.7F;
  // Of the misfit, with each episode. More stays wary for longer.
  float misfit_kept = 0.6F;

  // An axis is proven with the actuator past this. Lower takes a gentle push for proof of a hard
  // one.
  float proving_setting = 0.45F;
  // Slowing is proven by this long of it, from this share of cruise speed, with the throttle below
  // this if it has no reverse.
  float proving_s = 0.15F;
  float proving_speed_share = 0.2F;
  float closed_setting = 0.15F;
  // So is backing, from this share of cruise speed. Lower takes a bounce for it.
  float backing_share = 0.05F;

  // Episodes in a row that conflict with the model before the ship leaves it; after damage, one is
  // enough. Fewer part it from its type over a scrape.
  int conflicts_to_part = 3;
  // Ships in a world with a model of their own, each of up to 80 KB. The rest have only their
  // disturbance observers to make up for damage.
  int most_loners = 256;
  // Ships of a type that keep their episodes, of 5 KB each. Fewer are slow to get round to one that
  // has been damaged.
  int most_recorders = 64;
  // Episodes for which it is wary after one that the game has scripted. More are slow to learn a
  // craft whose first moves look like that.
  int wary_episodes = 3;
  // After this many in a row, only one in as many is fitted. Fewer spend CPU on a ship that is
  // carried.
  int scripted_episodes_a_fit = 6;
  // Episodes in a row that only a reversed control explains, before it is reversed, and if it has
  // obeyed before. One in which the stick moved counts twice. Fewer turn a good control round.
  int suspicions_to_reverse = 3;
  int suspicions_against_a_sound_one = 8;
};
constexpr ModelWatchTuning kModelWatch;

}  // namespace

ModelWatch::ModelWatch(Learner& type)
    : learner_(&type), type_(&type), hurried_(kModelWatch.hurried_episodes) {
  if (type.recorders().pass.use_count() <= kModelWatch.most_recorders) StartRecording();
}

void ModelWatch::StartRecording() {
  recorder_ = type_->recorders().pass;
  episode_ = std::make_unique<Episode>(type_->model().slowness());
  is_over_ = true;
}

uint32_t ModelWatch::Surprises(float times) const {
  const float memory_s = kErrorMemoryS * model().slowness();
  const Wide still2 = Square(model().usual_accel() * (kModelWatch.still_share * memory_s));
  return model().moving_axes() &
         Bits(sums_.missed2 >
              times * (kModelWatch.surprise_share * sums_.moved2 + still2 * sums_.time_s) +
                  tolerated2_ * sums_.time_s);
}

void ModelWatch::Note(const Episode::Step& step, const Miss& miss, const Pushes& pushes) {
  // The episode is kept until its turn comes.
  if (has_news_) {
    error_ = Wide{};
    return Interrupt();
  }
  if (std::exchange(is_over_, false)) {
    if (episode_) episode_->Begin(pushes.gravity, pushes.felt_world, pushes.felt_torque);
    sums_ = Sums{};
  }
  const float slowness = model().slowness();
  const float kept = kErrorMemoryS * slowness / (kErrorMemoryS * slowness + step.dt_s);
  const Mask usable = LanesOf(step.usable_axes);
  // The constant keeps them from decaying into the slow arithmetic of denormal numbers.
  error_ = (usable ? error_ * (1 - miss.decay) * kept + miss.change : Wide{}) + 1e-12F;
  motion_ = (usable ? motion_ * kept + miss.own_change : Wide{}) + 1e-12F;
  sums_.missed2 += error_ * error_ * step.dt_s;
  sums_.moved2 += motion_ * motion_ * step.dt_s;
  sums_.highest = Max(Wide(sums_.highest), usable ? step.actuator : Wide{});
  sums_.lowest = Min(Wide(sums_.lowest), usable ? step.actuator : Wide{});
  sums_.time_s += step.dt_s;
  if (usable[0] != 0) {
    const float closed = std::max(model().Reachable(All(-1))[0] + kModelWatch.closed_setting,
                                  -kModelWatch.proving_setting);
    const bool slows = step.rate[0] > kModelWatch.proving_speed_share * model().cruise_mps() &&
                       (step.actuator[0] < closed ||
                        miss.own_change[0] < -kModelWatch.proving_setting *
                                                 model().usual_accel()[0] * step.dt_s / 2);
    const bool backs = step.rate[0] < -kModelWatch.backing_share * model().cruise_mps() &&
                       step.actuator[0] < 0 && miss.own_change[0] < 0;
    sums_.backing_s += backs ? step.dt_s : 0;
    sums_.slowing_s += slows ? step.dt_s : 0;
    sums_.speed_mps = std::max(sums_.speed_mps, std::abs(step.rate[0]));
  }
  if (!episode_) {
    if (sums_.time_s > kModelWatch.episode_s * slowness) EndEpisode();
    return;
  }
  if (!episode_->Add(step)) return;

  const bool is_full =
      episode_->length() == Episode::kLongest ||
      (sums_.time_s > kModelWatch.episode_s * slowness && episode_->length() > Episode::kBlock);
  if (!is_full) {
    if (hurried_ == 0 || sums_.time_s < kModelWatch.hurried_s * slowness ||
        Surprises(kModelWatch.hurried_surprises) == 0)
      return;
    --hurried_;
  }
  EndEpisode();
}

Proof ModelWatch::ProofOf(uint32_t axes) const {
  const bool throttle = (axes & AxisBit(0)) != 0;
  return {axes & Bits(sums_.highest > kModelWatch.proving_setting),
          axes & Bits(sums_.lowest < -kModelWatch.proving_setting),
          throttle && sums_.slowing_s > kModelWatch.proving_s * model().slowness(),
          throttle ? sums_.speed_mps : 0};
}

bool ModelWatch::HasNewlyBacked() const {
  return sums_.backing_s > kModelWatch.proving_s * model().slowness() && !learner_->has_backed() &&
         wary_ == 0;
}

void ModelWatch::EndEpisode() {
  is_over_ = true;
  has_flown_ = true;
  surprised_axes_ = Surprises(1);
  tolerated2_ *= kModelWatch.tolerance_kept;
  tolerated2_ = tolerated2_ > 1e-20F ? Wide(tolerated2_) : Wide{};
  misfit_ = misfit_ > 1e-6F ? misfit_ * kModelWatch.misfit_kept : 0;
  const Proof proof = ProofOf(model().moving_axes() & ~surprised_axes_);
  const uint32_t worked = proof.forward | proof.reverse;
  for (uint32_t axes = worked; axes != 0;) conflicts_[TakeLowest(axes)] = 0;
  sound_axes_ |= worked & ~on_trial_;
  has_lesson_ = surprised_axes_ != 0 || HasNewlyBacked() || wary_ > 0 || on_trial_ != 0 ||
                (worked & learner_->wanted_axes()) != 0 || !model().proof().Covers(proof);
  has_news_ = has_lesson_ || (episode_ && type_->recorders().waiting > 0);
}

void ModelWatch::Reverse(int axis) {
  reversed_axes_ ^= AxisBit(axis);
  on_trial_ ^= AxisBit(axis);
  sound_axes_ &= ~AxisBit(axis);
  suspicions_[axis] = 0;
  if (episode_) episode_->Reverse(axis);
}

// A reversal is first only tried, and is reported once the ship has obeyed it.
void ModelWatch::CheckWiring(const Learner::Findings& findings) {
  for (int axis = 0; axis < kAxisCount; ++axis) {
    const auto has = [&](uint32_t axes) { return (axes & AxisBit(axis)) != 0; };
    if (findings.scripted) {
      if (has(on_trial_)) Reverse(axis);
      suspicions_[axis] = 0;
      continue;
    }
    if (has(on_trial_) && has((findings.borne_out | findings.explained) & findings.stirred)) {
      on_trial_ &= ~AxisBit(axis);
      untold_axes_ |= reversed_axes_ & AxisBit(axis);
    }
    if (!has(findings.reversed)) {
      if (has(findings.borne_out | findings.learnt)) suspicions_[axis] = 0;
      continue;
    }
    suspicions_[axis] += has(findings.stirred) ? 2 : 1;
    hurried_ = std::max(hurried_, 2);
    const int needed = has(on_trial_)     ? 1
                       : has(sound_axes_) ? kModelWatch.suspicions_against_a_sound_one
                                          : kModelWatch.suspicions_to_reverse;
    if (suspicions_[axis] >= needed) Reverse(axis);
  }
}

int ModelWatch::CheckSheet(const Ship& ship, uint32_t axes, double now_s, Conference& conference) {
  int work = 0;
  for (Suspect& suspect : FindSuspects(model(), ship.vehicle->sheet, axes)) {
    if (type_->told().contains(suspect.discrepancy.field) ||
        !learner_->Refutes(suspect.axis, suspect.parameter, suspect.factor, now_s, work))
      continue;
    Report(ship, std::move(suspect.discrepancy), conference);
  }
  return work;
}

void ModelWatch::Report(const Ship& ship, Discrepancy found, Conference& conference) {
  found.ship_id = ship.id;
  if (type_->told().insert(found.needed > 0 ? "lift" : found.field).second)
    conference.discrepancies.push_back(std::move(found));
}

void ModelWatch::CheckFellowship(const Ship& ship, const Learner::Findings& findings,
                                 Conference& conference) {
  const int needed = ship.health < health_ ? 1 : kModelWatch.conflicts_to_part;
  uint32_t failing = 0;
  for (int axis = 0; axis < kAxisCount; ++axis) {
    if ((findings.borne_out & AxisBit(axis)) != 0) conflicts_[axis] = 0;
    if ((findings.conflicting & AxisBit(axis)) != 0 && ++conflicts_[axis] >= needed)
      failing |= AxisBit(axis);
  }
  if (failing != 0) Part(ship.health, failing, conference);
}

void ModelWatch::Part(float health, uint32_t failing, Conference& conference) {
  if (!own_ && conference.loners.use_count() > kModelWatch.most_loners) return;
  loner_ = conference.loners;
  own_ = std::make_unique<Learner>(*learner_, failing);
  learner_ = own_.get();
  fitted_axes_ = 0;
  parted_over_ |= failing;
  conflicts_ = {};
  health_ = health;
  hurried_ = kModelWatch.hurried_episodes;
  tolerated2_ = Wide{};
}

int ModelWatch::Confer(const Ship& ship, double now_s, Conference& conference) {
  if (!std::exchange(has_news_, false)) return 0;
  const bool has_lesson = std::exchange(has_lesson_, false);
  Learner::Recorders& recorders = type_->recorders();
  if (!episode_) {
    const bool has_room = recorders.pass.use_count() <= kModelWatch.most_recorders;
    if (has_room) StartRecording();
    recorders.waiting =
        std::clamp(recorders.waiting + (has_room ? 0 : 1), 0, kModelWatch.most_recorders);
    // Until it is studied, all that surprised it is unexplained.
    if ((surprised_axes_ & kTravelAxes) != 0) {
      const float share =
          TravelLanes(sums_.missed2).sum() / (TravelLanes(sums_.moved2).sum() + 1e-9F);
      misfit_ = std::max(misfit_, std::min(share, 1.0F));
    }
    return 0;
  }
  const int work = has_lesson ? Study(ship, now_s, conference) : 0;
  const bool is_trying = wary_ > 0 || on_trial_ != 0 ||
                         std::ranges::any_of(suspicions_, std::identity()) ||
                         std::ranges::any_of(conflicts_, std::identity());
  if (recorders.waiting > 0 && !is_trying && (!has_lesson || fitted_axes_ == 0)) {
    --recorders.waiting;
    recorder_.reset();
    episode_.reset();
  }
  return work;
}

int ModelWatch::Study(const Ship& ship, double now_s, Conference& conference) {
  if (own_ && (surprised_axes_ & parted_over_) != 0 &&
      type_->Explains(*episode_, surprised_axes_)) {
    own_.reset();
    loner_.reset();
    learner_ = type_;
    fitted_axes_ = 0;
    parted_over_ = 0;
    return kAxisCount;
  }

  // What a damaged ship shows may be its own, and the type has too little to tell that by.
  if (!own_ && ship.health < health_ && (surprised_axes_ & ~type_->established_axes()) != 0)
    Part(ship.health, surprised_axes_, conference);
  const bool tries_fits = scripted_ < kModelWatch.scripted_episodes_a_fit ||
                          scripted_ % kModelWatch.scripted_episodes_a_fit == 0;
  Learner::Findings findings =
      learner_->Study(*episode_, tries_fits ? surprised_axes_ : 0, wary_ > 0, now_s);
  scripted_ = findings.scripted ? scripted_ + 1 : 0;
  // The first moments of a cutscene are too smooth to be told from flight.
  if (const uint32_t fitted = std::exchange(fitted_axes_, findings.fitted); findings.scripted)
    learner_->Retract(fitted, fit_edition_);
  fit_edition_ = model().fit_edition();
  wary_ = findings.scripted ? kModelWatch.wary_episodes : std::max(wary_ - 1, 0);
  learner_->Prove(ProofOf(findings.borne_out));
  if (HasNewlyBacked()) learner_->NoteBacking();
  is_newly_pushed_ = findings.pushed != 0;
  misfit_ = std::max(misfit_, findings.unexplained);

  // Noise, or something that the model has no term for.
  const uint32_t fruitless = surprised_axes_ & ~(findings.learnt | findings.pushed |
                                                 findings.reversed | findings.conflicting);
  tolerated2_ = LanesOf(fruitless) ? sums_.missed2 * (kModelWatch.tolerance_factor / sums_.time_s)
                : LanesOf(findings.learnt) ? Wide{}
                                           : Wide(tolerated2_);
  if (ship.health == 1) findings.work += CheckSheet(ship, findings.stored, now_s, conference);
  CheckWiring(findings);
  CheckFellowship(ship, findings, conference);
  return findings.work;
}

}  // namespace sortie::pilot::thruster
