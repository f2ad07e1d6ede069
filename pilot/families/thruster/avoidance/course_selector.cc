#include "pilot/families/thruster/avoidance/course_selector.h"

#include "pilot/core/explain.h"
#include "pilot/families/thruster/avoidance/turn_away.h"

namespace sortie::pilot::thruster {
namespace {

struct CourseSelectorTuning {
  // Up to this cost, the wanted course is flown with no search. Higher saves CPU, and flies nearer
  // to walls.
  float good_enough = 0.1F;
  // A way out that costs more than this is compared with others. Lower costs CPU.
  float good_escape = 0.45F;
  // For going on with the last plan. At 0, it flies on into its way out when it need not.
  float stale_regret = 0.03F;
  // Below this share of cruise speed, the nose is free to face as wanted. Higher turns a ship that
  // is creeping to its goal away from it.
  float standing_share = 0.01F;
  // A course is aimed at a ship that lies within this of it. Wider leaves the course to shoot.
  float aim_within_rad = Radians(20);
  // Below this share of cruise speed, a course is held until the nose has come round to it. Lower
  // takes a blocked course for free, since the ship has not yet moved along it.
  float pivots_below_share = 0.3F;
  // So slow, and with the course further round than this, it turns on the spot first. Further moves
  // off sideways, into the wall of an alley.
  float pivots_beyond_rad = Radians(55);
  float longest_steer_rad = Radians(100);

  // Held below this share of cruise speed, it minds being near walls less with every second, for up
  // to this many. Longer scrapes its way out; shorter stays boxed in.
  float held_up_share = 0.1F;
  float longest_patience_s = 3;

  // Steps that it may simulate in a second, and may save up. More finds better ways, for more CPU.
  float steps_per_s = 500;
  float most_saved_steps = 2500;
  // A decision spends a share of what is saved beyond a reserve, and a smaller one of all of it.
  // While its best costs more than this, it spends half. More leaves less for the next emergency.
  float reserved_steps = 1000;
  float usual_spend_share = 0.12F;
  float least_spend_share = 0.02F;
  float urgent_cost = 1;
  // The cost of a track among ships, in steps.
  int steps_per_track = 10;
};
constexpr CourseSelectorTuning kCourseSelector;

}  // namespace

// One decision.
class CourseSelector::Search {
 public:
  struct Choice {
    CoursePlan plan;
    float cost = kFar;
    CourseRollout::Verdict walls;
    float traffic_cost = 0;
  };

  Search(const Situation& situation, const Intent& intent, const std::optional<RouteGuide>& guide,
         const Vec3& wanted_course, const Escape& last_escape, float caution, HullSweep& sweep)
      : situation_(situation),
        last_escape_(last_escape),
        has_route_(guide.has_value()),
        missiles(situation),
        ships(situation),
        walls(situation,
              CourseRollout::Extent(situation, missiles.any() ? situation.vehicle().top_speed_mps
                                                              : intent.velocity.norm()),
              intent.wall_clearance_share, sweep),
        rollout(situation, walls, guide, wanted_course, caution) {}

  CoursePlan PlanFor(const Vec3& course, float speed_mps, bool is_wanted) const {
    const Agility& agility = situation_.agility;
    const float least_s = CourseRollout::LeastHold(situation_);
    const float angle = AngleBetween(Nose(situation_.motion().world_from_body), course);
    const float slow = 1 - Ramp(situation_.motion().velocity.norm(), 0,
                                kCourseSelector.pivots_below_share * agility.cruise_mps);
    const float turn_s = angle / agility.turn_rate();
    const float hold_s = least_s + (agility.can_stop() ? slow * (turn_s + agility.turn_lead_s) : 0);
    const float steer_s = least_s + agility.turn_lead_s +
                          std::min(angle, kCourseSelector.longest_steer_rad) / agility.turn_rate();
    return {course, speed_mps, is_wanted ? hold_s : std::max(hold_s, steer_s),
            hold_s, {},        is_wanted || slow == 0};
  }

  // Tries ways out until one is good, the most likely first.
  Choice WithEscape(CoursePlan plan, float give_up_cost, size_t most_tries) {
    Choice best{plan};
    const Agility& agility = situation_.agility;
    std::array<Escape, 12> escapes = {{{Escape::kOnward}, {Escape::kStraight}}};
    size_t count = 2;
    if (agility.can_stop()) {
      escapes[count++] = {Escape::kHeld};
    } else {
      const Vec3 body = situation_.motion().world_from_body.conjugate() * plan.course;
      escapes[count++] = {Escape::kLoop,
                          UnitOr({0, body.y(), situation_.plane ? 0 : body.z()}, Vec3::UnitY())};
      for (const auto& [y, z] :
           {std::pair(0, 1), {0, -1}, {1, 0}, {-1, 0}, {1, 1}, {-1, 1}, {1, -1}, {-1, -1}}) {
        if (z == 0 || !situation_.plane)
          escapes[count++] = {Escape::kLoop, Eigen::Vector3i(0, y, z).cast<float>().normalized()};
      }
      if (last_escape_.kind == Escape::kLoop) {
        escapes[count++] = last_escape_;
        std::rotate(escapes.begin() + (has_route_ ? 1 : 0), escapes.begin() + count - 1,
                    escapes.begin() + count);
      }
    }
    for (size_t i = 0; i < std::min(count, most_tries) && best.cost > kCourseSelector.good_escape;
         ++i) {
      plan.escape = escapes[i];
      const CourseRollout::Verdict verdict = rollout.Judge(plan, std::min(best.cost, give_up_cost));
      if (verdict.cost < best.cost) best = {plan, verdict.cost, verdict};
      if (verdict.is_hopeless) break;
    }
    return best;
  }

  Move MoveOf(const CoursePlan& plan) const {
    return {plan.course * plan.speed_mps, {.facing = plan.course}};
  }

  float TrafficCost(const Move& move) {
    float cost = missiles.any() ? missiles.Judge(move.velocity, move.attitude) : 0;
    if (minds_ships) cost += ships.Judge(ships.TracksFor({&move, 1}).At(0)).cost;
    tracks_ += (missiles.any() ? 2 : 0) + (minds_ships ? 1 : 0);
    return cost;
  }

  void Improve(CourseCandidates& candidates, uint32_t shuffle, float allowance, Choice& best) {
    const auto may_go_on = [&] {
      const bool is_urgent = best.walls.cost + best.traffic_cost > kCourseSelector.urgent_cost;
      const float spare = std::max(0.0F, allowance - kCourseSelector.reserved_steps);
      return static_cast<float>(searched()) <
             (is_urgent ? allowance / 2
                        : kCourseSelector.usual_spend_share * spare +
                              kCourseSelector.least_spend_share * allowance);
    };
    first_spent_ = spent();
    while (may_go_on()) {
      const CourseCandidate* candidate = candidates.Take(best.cost, shuffle);
      if (candidate == nullptr) return;
      const CoursePlan plan = PlanFor(candidate->course, candidate->speed_mps, /*is_wanted=*/false);
      const float traffic_cost = TrafficCost(MoveOf(plan));
      const float cost = candidate->regret + traffic_cost;
      if (cost >= best.cost) continue;
      Choice choice = WithEscape(plan, best.cost - cost, best.walls.crashes ? 5 : 3);
      choice.cost += cost;
      choice.traffic_cost = traffic_cost;
      if (choice.cost < best.cost) best = choice;
    }
  }

  // What the search for other courses has cost.
  int searched() const { return first_spent_ < 0 ? 0 : spent() - first_spent_; }
  int spent() const { return rollout.steps() + kCourseSelector.steps_per_track * tracks_; }

 private:
  const Situation& situation_;
  Escape last_escape_;
  bool has_route_;
  int tracks_ = 0;
  int first_spent_ = -1;

 public:
  MissileDanger missiles;
  ShipDanger ships;
  WallDanger walls;
  CourseRollout rollout;
  bool minds_ships = false;
};

void CourseSelector::Choose(const Situation& situation, const Intent& intent,
                            const Attitude& attitude, const std::optional<RouteGuide>& guide,
                            HullSweep& sweep) {
  const Agility& agility = situation.agility;
  const float since_s = situation.Since(chosen_at_s_);
  allowance_ = std::min(allowance_ + kCourseSelector.steps_per_s * since_s,
                        kCourseSelector.most_saved_steps);
  if (!agility.can_stop() &&
      situation.Since(situation.self.touched_at_s) < CourseRollout::LeastHold(situation) &&
      situation.motion().velocity.norm() < agility.least_speed_mps / 2) {
    const Escape loop{Escape::kLoop, is_pinned_ ? plan_.escape.pull_body : PullOffWall(situation)};
    plan_ = {.course = Nose(situation.motion().world_from_body), .escape = loop};
    chosen_at_s_ = situation.now_s();
    is_pinned_ = true;
    aims_ = is_wanted_ = false;
    return;
  }
  is_pinned_ = false;
  float wanted_mps = intent.velocity.norm();
  const bool aims =
      wanted_mps < kCourseSelector.standing_share * agility.cruise_mps ||
      (intent.aim_at && (intent.closes || AngleBetween(attitude.facing, intent.velocity) <
                                              kCourseSelector.aim_within_rad));
  const Vec3 course = aims ? attitude.facing : Vec3(intent.velocity / wanted_mps);

  const bool is_held_up =
      agility.can_stop() && !is_wanted_ &&
      situation.motion().velocity.norm() < kCourseSelector.held_up_share * agility.cruise_mps;
  held_up_s_ = std::clamp(held_up_s_ + (is_held_up ? since_s : -2 * since_s), 0.0F,
                          kCourseSelector.longest_patience_s);
  Search search(situation, intent, guide, course, plan_.escape, 1 / (1 + Square(held_up_s_)),
                sweep);
  const bool pivots = agility.can_stop() && search.walls.any() &&
                      situation.motion().velocity.norm() <
                          kCourseSelector.pivots_below_share * agility.cruise_mps &&
                      Nose(situation.motion().world_from_body).dot(course) <
                          std::cos(kCourseSelector.pivots_beyond_rad);
  if (pivots) wanted_mps = 0;
  const CoursePlan wanted = search.PlanFor(course, wanted_mps, /*is_wanted=*/true);
  const Move move = search.MoveOf(wanted);
  search.ships.Look(intent, RolloutStep(situation));
  search.minds_ships =
      search.ships.any() && (situation.why != nullptr || !search.ships.AreAllDistant());
  ShipDanger::Verdict ships;
  const bool was_minded = search.minds_ships;
  search.minds_ships = search.ships.any() && !search.ships.AreAllDistant();
  if (search.minds_ships) ships = search.ships.Judge(search.ships.TracksFor({&move, 1}).At(0));
  const float missile_cost =
      search.missiles.any() ? search.missiles.Judge(move.velocity, move.attitude) : 0;
  Search::Choice best =
      search.WithEscape(wanted, kFar, allowance_ > kCourseSelector.most_saved_steps / 4 ? 12 : 3);
  best.traffic_cost = ships.cost + missile_cost;
  best.cost += best.traffic_cost;
  if (situation.why != nullptr) {
    situation.why->clear_dangers();
    situation.why->clear_arcs();
    CourseRollout(search.rollout).Judge(best.plan, kFar, /*explains=*/true);
    if (was_minded) search.ships.Explain(search.ships.TracksFor({&move, 1}).At(0));
    search.missiles.Explain(move.velocity, move.attitude);
  }

  Hints hints{.wall_away = best.walls.away,
              .dodge = ships.dodge,
              .gaps = {},
              .gap_speed_mps = std::max(wanted_mps, agility.cruise_mps / 2),
              .missile_bearing = Vec3::Zero()};
  const Preference preference = responder_.Respond(
      situation, intent, {search.ships, search.missiles, ships.triggers, missile_cost}, hints);
  bool is_wanted = true;
  if (responder_.kind() != Responder::Kind::kNone ||
      best.walls.cost > kCourseSelector.good_enough) {
    const bool overruled = responder_.overrules();
    CourseCandidates candidates(situation,
                                {overruled ? UnitOr(preference.velocity, course) : course,
                                 overruled ? preference.velocity.norm() : wanted_mps,
                                 aims && intent.aim_at && !overruled, preference, plan_.course});
    best.cost += candidates.Regret(course, wanted_mps);
    const float wanted_cost = best.cost;
    const bool has_plan = since_s < 2 * CourseRollout::LeastHold(situation);
    if (has_plan) {
      const CoursePlan rest = plan_.After(since_s);
      const Move now = MoveFor(situation, attitude);
      const Vec3 along = rest.steer_s > 0 ? rest.course : now.attitude.facing;
      const float speed_mps = rest.hold_s > since_s ? rest.speed_mps : 0;
      float cost = kCourseSelector.stale_regret + candidates.Regret(along, speed_mps);
      const float traffic_cost =
          cost < best.cost ? search.TrafficCost({along * speed_mps, {.facing = along}}) : 0;
      cost += traffic_cost;
      if (cost < best.cost) {
        const CourseRollout::Verdict verdict = search.rollout.Judge(rest, best.cost - cost);
        if (cost + verdict.cost < best.cost)
          best = {rest, cost + verdict.cost, verdict, traffic_cost};
      }
    }
    candidates.Propose(hints, has_plan && !is_wanted_
                                  ? std::optional(CourseCandidate{plan_.course, plan_.speed_mps, 0})
                                  : std::nullopt);
    search.Improve(candidates, ++decisions_ * 7919U, allowance_, best);
    is_wanted = best.cost == wanted_cost;
  }

  allowance_ = std::max(0.0F, allowance_ - static_cast<float>(search.searched()));
  plan_ = best.plan;
  chosen_at_s_ = situation.now_s();
  is_wanted_ = is_wanted;
  aims_ = aims && plan_.course == course;
  std::optional<RouteGuide> ahead = guide;
  onward_ = CourseRollout::MoveAt(situation, {course}, 1,
                                  Glide(situation.forecast, situation.agility), ahead, course)
                .attitude.facing;
}

bool CourseSelector::StillHolds(const Situation& situation) const {
  return situation.Since(chosen_at_s_) < CourseRollout::LeastHold(situation);
}

Move CourseSelector::MoveFor(const Situation& situation, const Attitude& wanted) const {
  const float time_s = situation.Since(chosen_at_s_);
  if (aims_ && time_s < plan_.steer_s) {
    Move move{wanted.facing * (time_s < plan_.hold_s ? plan_.speed_mps : 0), wanted};
    if (!plan_.levels) move.attitude.up.setZero();
    return move;
  }
  std::optional<RouteGuide> no_guide;
  if (time_s >= plan_.steer_s && plan_.escape.kind == Escape::kOnward)
    return {Vec3::Zero(), {.facing = onward_, .up = Vec3::UnitZ() * (plan_.levels ? 1 : 0)}};
  return CourseRollout::MoveAt(situation, plan_, time_s,
                               Glide(situation.forecast, situation.agility), no_guide, onward_);
}

void CourseSelector::Explain(v1::Explanation& why) const {
  Write(Vec3(plan_.course * plan_.speed_mps), why.mutable_chosen_velocity());
  why.set_turn_blocked(!is_wanted_ && !aims_ && plan_.speed_mps == 0);
  why.set_response(responder_.name());
}

}  // namespace sortie::pilot::thruster
