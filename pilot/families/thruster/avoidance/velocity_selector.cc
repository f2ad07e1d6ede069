#include "pilot/families/thruster/avoidance/velocity_selector.h"

#include "pilot/core/explain.h"

namespace sortie::pilot::thruster {
namespace {

struct VelocitySelectorTuning {
  // With nothing near, it skips the ships for this long. Longer saves CPU, and sees a newcomer
  // late.
  float skip_ships_s = 0.3F;
  float background_skip_ships_s = 0.5F;

  // A choice is kept without a search for this long, if the wanted velocity has changed by no more
  // than this share and the cost has risen by less than this. More saves CPU, and flies stale
  // choices.
  float keep_s = 0.2F;
  float same_wish_share = 0.2F;
  float no_worse_cost = 0.05F;
  // For this share of a rollout step it is not even rated again. Only a sluggish craft's step is
  // long enough to span a decision. More makes such a craft late to see a danger.
  float fresh_steps = 0.35F;

  // Below this share of cruise speed a wall has all but stopped it, and it may sidestep at up to
  // this multiple of that. Higher looks for sidesteps while it is still making headway.
  float crawl_share = 0.15F;
  float sidestep_crawls = 1.5F;

  // It may stray from its rollout by the gap that it had, within these frontal radii and radii.
  // Less chooses again on every tick; more lets an error grow until it touches.
  float least_room_radii = 0.1F;
  float most_room_radii = 2;
  // Time constants for which an error of velocity counts as distance. Fewer notice a drift later.
  float closing_responses = 2;
};
constexpr VelocitySelectorTuning kSelector;

// Only for a ship that a wall has all but stopped, where no single move makes headway.
Vec3 Sidestep(const Situation& situation, const Intent& intent, const WallDanger& walls,
              float step_s) {
  const Vec3 direction = UnitOr(intent.velocity, Vec3::Zero());
  const float crawl_mps = kSelector.crawl_share * situation.vehicle().cruise_mps;
  if (direction.isZero() || std::abs(situation.motion().velocity.dot(direction)) > crawl_mps)
    return Vec3::Zero();
  return Limited(walls.Sidestep(direction, intent.reach_m) / (kHeldSteps * step_s),
                 kSelector.sidestep_crawls * crawl_mps);
}

}  // namespace

bool VelocitySelector::IsFresh(const Situation& situation, const Intent& intent) const {
  return situation.Since(chosen_at_s_) < kSelector.fresh_steps * step_s_ &&
         situation.think_interval_s() < kSelector.fresh_steps * step_s_ &&
         (intent.velocity - chosen_for_).norm() <= kSelector.same_wish_share * chosen_for_.norm() &&
         StillHolds(situation);
}

std::optional<CostModel::Score> VelocitySelector::Reconsider(const Situation& situation,
                                                             const Intent& intent,
                                                             CostModel& costs) const {
  if (responder_.overrules() || choice_.held_steps < kHeldSteps || searched_at_s_ != chosen_at_s_ ||
      situation.Since(searched_at_s_) > kSelector.keep_s ||
      (intent.velocity - searched_for_).norm() > kSelector.same_wish_share * intent.velocity.norm())
    return std::nullopt;
  const CostModel::Score score = costs.Rate(choice_);
  return score.cost < searched_cost_ + kSelector.no_worse_cost ? std::optional(score)
                                                               : std::nullopt;
}

void VelocitySelector::Choose(const Situation& situation, const Intent& intent,
                              const Attitude& attitude, HullSweep& sweep) {
  if (IsFresh(situation, intent)) {
    if (choice_.velocity == chosen_for_) choice_.velocity = chosen_for_ = intent.velocity;
    return;
  }
  step_s_ = RolloutStep(situation);
  CostModel costs(situation, intent, attitude, step_s_, sweep);
  const bool in_the_open = !costs.walls().any() && !costs.missiles().any();
  const bool looks =
      !in_the_open || situation.Since(calm_at_s_) > (situation.clock.is_background
                                                         ? kSelector.background_skip_ships_s
                                                         : kSelector.skip_ships_s);
  if (looks) costs.LookAtShips();
  Candidate best{intent.velocity};
  CostModel::Score best_score = costs.Rate(best);
  if (looks) {
    const bool is_calm = in_the_open && best_score.cost == 0 && costs.ships().AreAllDistant();
    calm_at_s_ = is_calm ? situation.now_s() : kNever;
  }
  if (looks && situation.why != nullptr) {
    situation.why->clear_dangers();
    situation.why->clear_arcs();
    if (costs.walls().any()) costs.walls().Explain(best_score.path, costs.TurnFor(best), step_s_);
    const Move move{best.velocity, attitude};
    costs.ships().Explain(costs.ships().TracksFor({&move, 1}).At(0));
    costs.missiles().Explain(best.velocity, attitude);
  }

  Hints hints{.gaps = {},
              .gap_speed_mps = std::max(intent.velocity.norm(), situation.vehicle().cruise_mps / 2),
              .missile_bearing = Vec3::Zero()};
  const Preference preference = responder_.Respond(
      situation, intent,
      {costs.ships(), costs.missiles(), best_score.ships.triggers, best_score.missiles}, hints);
  const bool must_avoid = responder_.kind() != Responder::Kind::kNone ||
                          best_score.cost - best_score.ships.cost > kNegligibleCost;
  const auto kept = must_avoid ? Reconsider(situation, intent, costs) : std::nullopt;
  if (kept && kept->cost < best_score.cost) {
    best = choice_;
    best_score = *kept;
  } else if (must_avoid) {
    hints.wall_away = best_score.walls.away;
    hints.way_out = costs.walls().WayOut();
    hints.body_velocity = costs.walls().body_velocity();
    hints.dodge = best_score.ships.dodge;
    hints.sidestep = best_score.walls.gap_m < 0
                         ? Sidestep(situation, intent, costs.walls(), step_s_)
                         : Vec3::Zero();
    hints.try_other_stances = costs.walls().any() || responder_.kind() == Responder::Kind::kDrastic;
    if (responder_.overrules()) best_score.cost = kFar;
    const Candidates candidates(situation, preference, choice_, hints, best_score.cost);
    costs.Improve(candidates.all(), best, best_score);
    searched_at_s_ = situation.now_s();
    searched_for_ = intent.velocity;
    searched_cost_ = best_score.cost;
    if (situation.why != nullptr) costs.ExplainOptions(candidates.all(), best);
  } else if (situation.why != nullptr) {
    situation.why->clear_avoidance_options();
  }

  choice_ = best;
  must_avoid_ = must_avoid;
  chosen_for_ = intent.velocity;
  safe_attitude_ = costs.AttitudeFor(best);
  chosen_at_s_ = situation.now_s();
  room_m_ = std::clamp(best_score.walls.gap_m,
                       kSelector.least_room_radii * situation.vehicle().frontal_radius_m,
                       kSelector.most_room_radii * situation.vehicle().radius_m);
  start_velocity_ = situation.forecast.settled_velocity;
  among_walls_ = costs.walls().any();
  has_room_ = best_score.walls.cost <= kNegligibleCost;
  if (!among_walls_) return;
  if (!rolled_) rolled_ = std::make_unique<Rolled>();
  *rolled_ = {situation.position(), best_score.path, costs.TurnFor(best).attitudes};
}

void VelocitySelector::Explain(v1::Explanation& why) const {
  Write(choice_.velocity, why.mutable_chosen_velocity());
  why.set_turn_blocked(choice_.stance == Stance::kAlongPath || choice_.stance == Stance::kHeld);
  why.set_response(responder_.name());
}

bool VelocitySelector::StillHolds(const Situation& situation) const {
  // The next tick has to fall within the hold too.
  const float steps = situation.Since(chosen_at_s_) / step_s_;
  if (steps + situation.clock.usual_dt_s / step_s_ > static_cast<float>(choice_.held_steps)) {
    return false;
  }
  if (!among_walls_) {
    // With nothing to graze, only a blow calls for a decision before the next one.
    const Agility& agility = situation.agility;
    const float by_thrust_mps =
        agility.accel.cwiseMax(agility.reverse_accel).norm() * (steps + kHeldSteps) * step_s_;
    return (situation.forecast.settled_velocity - start_velocity_).norm() < by_thrust_mps;
  }
  const auto& [start, path, attitudes] = *rolled_;
  const int step = std::min(static_cast<int>(steps), kHeldSteps - 1);
  const float share = steps - static_cast<float>(step);
  const Vec3 point = path.points[step] * (1 - share) + path.points[step + 1] * share;
  const Vec3 velocity =
      path.settled_velocities[step] * (1 - share) + path.settled_velocities[step + 1] * share;
  const Quat attitude(attitudes[step].coeffs() * (1 - share) +
                      attitudes[step + 1].coeffs() * share);
  const float turned = 2 * (attitude.conjugate() * situation.motion().world_from_body).vec().norm();

  // An error in the velocity grows into distance until the controller has closed it.
  const float velocity_error_mps = (situation.forecast.settled_velocity - velocity).norm();
  const float closing_s = kSelector.closing_responses * situation.agility.travel_response_s +
                          velocity_error_mps / (2 * situation.agility.cornering_mps2);
  const float strayed_m = (Between(start, situation.position()) - point).norm() +
                          velocity_error_mps * closing_s + turned * situation.vehicle().radius_m;
  return strayed_m < room_m_;
}

}  // namespace sortie::pilot::thruster
