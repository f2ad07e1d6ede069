#include "pilot/families/thruster/avoidance/velocity_selector.h"

#include "pilot/core/explain.h"

namespace sortie::pilot::thruster {
namespace {

constexpr float kNegligibleCost = 0.005F;
constexpr float kTurnWeight = 0.35F;
constexpr float kLoseAimRegret = 0.5F;
// How much the preferred velocity still counts, against the dangers.
constexpr float kEvadingWeight = 0.1F;
constexpr float kDrasticWeight = 0.3F;
// A drastic response goes on until the urgency has fallen to this share of what started it.
constexpr float kCalmShare = 0.5F;
constexpr float kSlowShare = 0.4F;
// With nothing near, it does not look at the ships again for this long.
constexpr float kCalmS = 0.3F;

// Only for a ship that a wall has all but stopped, where no single move makes headway.
Vec3 Sidestep(const Situation& situation, const Intent& intent, const WallDanger& walls,
              float step_s) {
  const Vec3 direction = UnitOr(intent.velocity, Vec3::Zero());
  const float crawl_mps = 0.15F * situation.vehicle().cruise_mps;
  if (direction.isZero() || std::abs(situation.motion().velocity.dot(direction)) > crawl_mps)
    return Vec3::Zero();
  return Limited(walls.Sidestep(direction, intent.reach_m) / (kHeldSteps * step_s),
                 1.5F * crawl_mps);
}

}  // namespace

Preference VelocitySelector::Respond(const Situation& situation, const Intent& intent,
                                     const CostModel& costs, const CostModel::Score& wanted,
                                     Hints& hints) {
  const MissileDanger& missiles = costs.missiles();
  const Vec3& velocity = situation.forecast.settled_velocity;
  // A homing missile that the wanted motion would shake off is still to be kept across.
  const bool evades = wanted.missiles > kNegligibleCost ||
                      (response_ == Response::kEvadeMissile && missiles.any_homing());
  const bool was_drastic = response_ == Response::kDrastic;
  response_ = Response::kNone;
  Preference preference{.velocity = intent.velocity,
                        .thrust_regret = intent.aim_at ? kLoseAimRegret : 0};
  const bool triggered = evades || wanted.ships.triggers != 0;
  if (!triggered && situation.why == nullptr) return preference;

  if (evades) hints.gap_speed_mps = situation.vehicle().top_speed_mps;
  Arcs arcs(situation.plane ? std::optional(situation.up()) : std::nullopt);
  missiles.AddArcs(evades, arcs);
  costs.ships().AddArcs(hints.gap_speed_mps, wanted.ships.triggers, arcs);
  if (!triggered) return preference;

  const float drastic_at =
      situation.doctrine.dodging().drastic_urgency() * (was_drastic ? kCalmShare : 1);
  const bool drastic = wanted.ships.triggers != 0 && costs.ships().Urgency() >= drastic_at;
  const Vec3 heading = UnitOr(situation.Confined(velocity), situation.LevelHeading());
  hints.gaps = arcs.Gaps(evades || drastic ? heading : UnitOr(intent.velocity, heading));
  preference.turn_weight = kTurnWeight;
  if (evades) {
    response_ = Response::kEvadeMissile;
    hints.missile_bearing = UnitOr(situation.Confined(missiles.bearing()), heading);
    const Vec3 across = hints.gaps.size > 0 ? hints.gaps.list[0] : heading;
    preference = {.velocity = across * hints.gap_speed_mps,
                  .weight = kEvadingWeight,
                  .thrust_regret = 0.2F * preference.thrust_regret};
  } else if (drastic) {
    response_ = Response::kDrastic;
    preference = {.velocity = velocity,
                  .weight = kDrasticWeight,
                  .turn_weight = kTurnWeight,
                  .stance = Stance::kThrust};
  } else if (hints.gaps.size == 0) {
    response_ = Response::kSlowDown;
    preference.velocity *= kSlowShare;
  } else {
    response_ = Response::kOrdinary;
  }
  return preference;
}

std::optional<CostModel::Score> VelocitySelector::Reconsider(const Situation& situation,
                                                             const Intent& intent,
                                                             CostModel& costs) const {
  constexpr float kSameWishShare = 0.2F;
  constexpr float kNoWorseCost = 0.05F;
  if (response_ > Response::kOrdinary || choice_.held_steps < kHeldSteps ||
      searched_at_s_ != chosen_at_s_ || situation.Since(searched_at_s_) > 0.2F ||
      (intent.velocity - searched_for_).norm() > kSameWishShare * intent.velocity.norm())
    return std::nullopt;
  const CostModel::Score score = costs.Rate(choice_);
  return score.cost < searched_cost_ + kNoWorseCost ? std::optional(score) : std::nullopt;
}

void VelocitySelector::Choose(const Situation& situation, const Intent& intent,
                              const Attitude& attitude, HullSweep& sweep) {
  step_s_ = RolloutStep(situation);
  CostModel costs(situation, intent, attitude, step_s_, sweep);
  const bool in_the_open = !costs.walls().any() && !costs.missiles().any();
  const bool looks = !in_the_open || situation.Since(calm_at_s_) > kCalmS;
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
  const Preference preference = Respond(situation, intent, costs, best_score, hints);
  const bool objects =
      response_ != Response::kNone || best_score.cost - best_score.ships.cost > kNegligibleCost;
  const auto kept = objects ? Reconsider(situation, intent, costs) : std::nullopt;
  if (kept && kept->cost < best_score.cost) {
    best = choice_;
    best_score = *kept;
  } else if (objects) {
    hints.wall_away = best_score.walls.away;
    hints.way_out = costs.walls().WayOut();
    hints.dodge = best_score.ships.dodge;
    hints.sidestep = best_score.walls.gap_m < 0
                         ? Sidestep(situation, intent, costs.walls(), step_s_)
                         : Vec3::Zero();
    hints.try_other_stances = costs.walls().any() || response_ == Response::kDrastic;
    if (response_ > Response::kOrdinary) best_score.cost = kFar;
    const Candidates candidates(situation, preference, choice_, hints, best_score.cost);
    costs.Improve(candidates.all(), best, best_score);
    searched_at_s_ = situation.now_s();
    searched_for_ = intent.velocity;
    searched_cost_ = best_score.cost;
  }

  choice_ = best;
  safe_attitude_ = costs.AttitudeFor(best);
  chosen_at_s_ = situation.now_s();
  room_m_ = std::clamp(best_score.walls.gap_m, 0.1F * situation.vehicle().frontal_radius_m,
                       2 * situation.vehicle().radius_m);
  start_velocity_ = situation.forecast.settled_velocity;
  among_walls_ = costs.walls().any();
  if (!among_walls_) return;
  start_ = situation.position();
  path_ = best_score.path;
  attitudes_ = costs.TurnFor(best).attitudes;
}

void VelocitySelector::Explain(v1::Explanation& why) const {
  constexpr std::array kNames = {"none", "ordinary", "drastic", "slow_down", "evade_missile"};
  Write(choice_.velocity, why.mutable_chosen_velocity());
  why.set_turn_blocked(choice_.stance == Stance::kAlongPath || choice_.stance == Stance::kHeld);
  why.set_response(kNames[static_cast<size_t>(response_)]);
}

bool VelocitySelector::StillHolds(const Situation& situation) const {
  // The next tick has to fall within the hold too.
  const float steps = situation.Since(chosen_at_s_) / step_s_;
  if (steps + situation.scene.clock.usual_dt_s / step_s_ > static_cast<float>(choice_.held_steps)) {
    return false;
  }
  if (!among_walls_) {
    // With nothing to graze, only a blow calls for a decision before the next one.
    const Agility& agility = situation.agility;
    const float own_doing_mps =
        agility.accel.cwiseMax(agility.reverse_accel).norm() * (steps + kHeldSteps) * step_s_;
    return (situation.forecast.settled_velocity - start_velocity_).norm() < own_doing_mps;
  }
  const int step = std::min(static_cast<int>(steps), kHeldSteps - 1);
  const float share = steps - static_cast<float>(step);
  const Vec3 point = path_.points[step] * (1 - share) + path_.points[step + 1] * share;
  const Vec3 velocity =
      path_.settled_velocities[step] * (1 - share) + path_.settled_velocities[step + 1] * share;
  const Quat attitude(attitudes_[step].coeffs() * (1 - share) +
                      attitudes_[step + 1].coeffs() * share);
  const float turned = 2 * (attitude.conjugate() * situation.motion().world_from_body).vec().norm();

  // An error in the velocity grows into distance until the controller has closed it.
  const float velocity_error_mps = (situation.forecast.settled_velocity - velocity).norm();
  const float closing_s = 2 * situation.agility.travel_response_s +
                          velocity_error_mps / (2 * situation.agility.cornering_mps2);
  const float strayed_m = (Between(start_, situation.position()) - point).norm() +
                          velocity_error_mps * closing_s + turned * situation.vehicle().radius_m;
  return strayed_m < room_m_;
}

}  // namespace sortie::pilot::thruster
