#include "pilot/families/thruster/avoidance/course_selector.h"

#include "pilot/core/explain.h"

namespace sortie::pilot::thruster {
namespace {

struct CourseSelectorTuning {
  // Up to this cost, the wanted course is flown with no search. Higher saves CPU, and flies nearer
  // to walls.
  float good_enough = 0.1F;
  // For going on with the last plan. At 0, it flies on into its way out when it need not.
  float stale_regret = 0.03F;
  // Below this share of cruise speed, the nose is free to face as wanted. Higher turns a ship that
  // is creeping to its goal away from it.
  float standing_share = 0.01F;
  // A course is aimed at a ship that lies within this of it. Wider leaves the course to shoot.
  float aim_within_rad = Radians(20);
  // Below this share of cruise speed, and with the course further round than this, it turns on the
  // spot first. Further moves off sideways, into the wall of an alley.
  float pivots_below_share = 0.3F;
  float pivots_beyond_rad = Radians(55);

  // Held below this share of cruise speed, it minds being near walls less with every second, for up
  // to this many. Longer scrapes its way out; shorter stays boxed in.
  float held_up_share = 0.1F;
  float longest_patience_s = 3;
  // After this long, it would rather move at this share of cruise speed than stand. Sooner leaves a
  // place that it could have turned in.
  float seeks_room_s = 1;
  float seeking_share = 0.5F;

  // With its allowance low, only this many ways out of the wanted course are tried. More leaves
  // nothing for other courses.
  size_t thrifty_escapes = 3;
};
constexpr CourseSelectorTuning kCourseSelector;

bool Aims(const Situation& situation, const Intent& intent, const Attitude& attitude) {
  return intent.velocity.norm() < kCourseSelector.standing_share * situation.agility.cruise_mps ||
         (intent.aim_at && (intent.closes || AngleBetween(attitude.facing, intent.velocity) <
                                                 kCourseSelector.aim_within_rad));
}

bool Pivots(const Situation& situation, const Vec3& course) {
  const Motion& motion = situation.motion();
  return situation.agility.can_stop() &&
         motion.velocity.norm() <
             kCourseSelector.pivots_below_share * situation.agility.cruise_mps &&
         Nose(motion.world_from_body).dot(course) < std::cos(kCourseSelector.pivots_beyond_rad);
}

}  // namespace

float CourseSelector::Caution(const Situation& situation, float since_s) {
  const bool is_held_up = situation.agility.can_stop() && !is_wanted_ &&
                          situation.motion().velocity.norm() <
                              kCourseSelector.held_up_share * situation.agility.cruise_mps;
  held_up_s_ = std::clamp(held_up_s_ + (is_held_up ? since_s : -2 * since_s), 0.0F,
                          kCourseSelector.longest_patience_s);
  return 1 / (1 + Square(held_up_s_));
}

void CourseSelector::Choose(const Situation& situation, const Intent& intent,
                            const Attitude& attitude, const std::optional<RouteGuide>& guide,
                            HullSweep& sweep) {
  const Agility& agility = situation.agility;
  const float since_s = situation.Since(chosen_at_s_);
  allowance_.Earn(since_s);
  if (const std::optional<Vec3> pull = unpinning_.Pull(situation)) {
    plan_ = {.course = Nose(situation.motion().world_from_body), .escape = {Escape::kLoop, *pull}};
    chosen_at_s_ = situation.now_s();
    aims_ = is_wanted_ = false;
    return;
  }

  const bool aims = Aims(situation, intent, attitude);
  const Vec3 course = aims ? attitude.facing : intent.velocity.normalized();
  CourseSearch search(situation, {intent, guide, course, plan_.escape, Caution(situation, since_s)},
                      sweep);
  const float wanted_mps =
      search.has_walls() && Pivots(situation, course) ? 0 : intent.velocity.norm();
  CourseSearch::Choice best =
      search.WithEscape(search.PlanFor(course, wanted_mps, /*is_wanted=*/true), kFar,
                        allowance_.is_low() ? kCourseSelector.thrifty_escapes : SIZE_MAX);
  const ShipDanger::Verdict ships = search.JudgeShips(best.plan.move());
  const float missile_cost = search.JudgeMissiles(best.plan.move());
  best.traffic_cost = ships.cost + missile_cost;
  best.cost += best.traffic_cost;
  if (situation.why != nullptr) search.Explain(best.plan);

  Hints hints{.wall_away = best.walls.away,
              .dodge = ships.dodge,
              .gaps = {},
              .gap_speed_mps = std::max(wanted_mps, agility.cruise_mps / 2),
              .missile_bearing = Vec3::Zero()};
  const Preference preference = responder_.Respond(
      situation, intent, {search.ships(), search.missiles(), ships.triggers, missile_cost}, hints);
  bool is_wanted = true;
  if (responder_.kind() != Responder::Kind::kNone ||
      best.walls.cost > kCourseSelector.good_enough) {
    const bool overruled = responder_.overrules();
    // Where the hull has no room to swing, it looks for a place that has.
    const bool seeks_room =
        responder_.kind() == Responder::Kind::kNone && best.traffic_cost < kNegligibleCost &&
        held_up_s_ > kCourseSelector.seeks_room_s &&
        situation.motion().spin_body.norm() < kCourseSelector.held_up_share * agility.turn_rate();
    const float wish_mps =
        seeks_room ? std::max(wanted_mps, kCourseSelector.seeking_share * agility.cruise_mps)
                   : wanted_mps;
    CourseCandidates candidates(situation,
                                {overruled ? UnitOr(preference.velocity, course) : course,
                                 overruled ? preference.velocity.norm() : wish_mps,
                                 aims && intent.aim_at && !overruled, preference, plan_.course});
    const CoursePlan wanted = best.plan;
    const float wanted_regret = candidates.Regret(course, wish_mps);
    const float wanted_cost = best.cost += wanted_regret;
    const bool has_plan = since_s < 2 * CourseRollout::LeastHold(situation);
    if (has_plan) ReconsiderLastPlan(situation, attitude, candidates, search, best);
    candidates.Propose(hints, has_plan && !is_wanted_
                                  ? std::optional(CourseCandidate{plan_.course, plan_.speed_mps, 0})
                                  : std::nullopt);
    search.Improve(candidates, ++decisions_ * 7919U, allowance_, best);
    is_wanted = best.cost == wanted_cost;
    if (situation.why != nullptr) search.ExplainOptions(wanted, wanted_regret, best, is_wanted);
  }

  plan_ = best.plan;
  chosen_at_s_ = situation.now_s();
  is_wanted_ = is_wanted;
  aims_ = aims && plan_.course == course;
  std::optional<RouteGuide> ahead = guide;
  onward_ = CourseRollout::MoveAt(situation, {course}, 1, Glide(situation.forecast, agility), ahead,
                                  course)
                .attitude.facing;
}

void CourseSelector::ReconsiderLastPlan(const Situation& situation, const Attitude& attitude,
                                        const CourseCandidates& candidates, CourseSearch& search,
                                        CourseSearch::Choice& best) const {
  const float since_s = situation.Since(chosen_at_s_);
  const CoursePlan rest = plan_.After(since_s);
  const Vec3 along = rest.steer_s > 0 ? rest.course : MoveFor(situation, attitude).attitude.facing;
  const float speed_mps = rest.hold_s > since_s ? rest.speed_mps : 0;
  search.Reconsider(rest, {along * speed_mps, {.facing = along}},
                    kCourseSelector.stale_regret + candidates.Regret(along, speed_mps), best);
}

bool CourseSelector::StillHolds(const Situation& situation) const {
  return situation.Since(chosen_at_s_) < CourseRollout::LeastHold(situation);
}

Move CourseSelector::MoveFor(const Situation& situation, const Attitude& wanted) const {
  const float time_s = situation.Since(chosen_at_s_);
  if (aims_ && time_s < plan_.steer_s) {
    Move move{wanted.facing * (time_s < plan_.hold_s ? plan_.speed_mps : 0), wanted};
    if (!plan_.levels) move.attitude.up = Vec3::Zero();
    return move;
  }
  if (time_s >= plan_.steer_s && plan_.escape.kind == Escape::kOnward)
    return {Vec3::Zero(), {.facing = onward_, .up = situation.zenith * (plan_.levels ? 1 : 0)}};
  std::optional<RouteGuide> no_guide;
  return CourseRollout::MoveAt(situation, plan_, time_s,
                               Glide(situation.forecast, situation.agility), no_guide, onward_);
}

void CourseSelector::Explain(v1::Explanation& why) const {
  Write(Vec3(plan_.course * (plan_.hold_s > 0 ? plan_.speed_mps : 0)),
        why.mutable_chosen_velocity());
  why.set_turn_blocked(!is_wanted_ && !aims_ && (plan_.speed_mps == 0 || plan_.hold_s <= 0));
  why.set_response(responder_.name());
}

}  // namespace sortie::pilot::thruster
