#include "pilot/families/thruster/avoidance/course_search.h"

#include "pilot/core/explain.h"

#include "absl/container/inlined_vector.h"
#include "pilot/core/explain.h"
#include "pilot/families/thruster/avoidance/turn_away.h"

namespace sortie::pilot::thruster {
namespace {

struct CourseSearchTuning {
  // A way out that costs more than this is compared with others. Lower costs CPU.
  float good_escape = 0.45F;
  // Ways out that are tried for each other course, and while the best plan crashes. More find a
  // loop that fits, and leave fewer courses tried.
  size_t usual_escapes = 3;
  size_t urgent_escapes = 5;
  // Below this share of cruise speed, a course is held until the nose has come round to it. Lower
  // takes a blocked course for free, since the ship has not yet moved along it.
  float slow_share = 0.3F;
  // A course is steered for at most this much turning. Further plans turns that it will not fly.
  float longest_steer_rad = Radians(100);

  // The cost of a track among ships, in steps.
  int steps_per_track = 10;
};
constexpr CourseSearchTuning kCourseSearch;

using Escapes = absl::InlinedVector<Escape, 12>;

Escapes EscapesFrom(const Situation& situation, const Vec3& course, const Escape& last,
                    bool has_route) {
  Escapes escapes = {{Escape::kOnward}, {Escape::kStraight}};
  if (situation.agility.can_stop()) {
    escapes.push_back({Escape::kHeld});
    return escapes;
  }
  const Vec3 body = situation.motion().world_from_body.conjugate() * course;
  escapes.push_back(
      {Escape::kLoop, UnitOr({0, body.y(), situation.plane ? 0 : body.z()}, Vec3::UnitY())});
  for (const Vec3& pull : Pulls(situation)) escapes.push_back({Escape::kLoop, pull});
  if (last.kind == Escape::kLoop) escapes.insert(escapes.begin() + (has_route ? 1 : 0), last);
  return escapes;
}

}  // namespace

CourseSearch::CourseSearch(const Situation& situation, const Wish& wish, HullSweep& sweep)
    : situation_(situation),
      last_escape_(wish.last_escape),
      has_route_(wish.guide.has_value()),
      missiles_(situation),
      ships_(situation),
      walls_(situation,
             CourseRollout::Extent(situation, missiles_.any() ? situation.vehicle().top_speed_mps
                                                              : wish.intent.velocity.norm()),
             wish.intent, sweep),
      rollout_(situation, walls_, wish.guide, wish.course, wish.caution) {
  ships_.Look(wish.intent, RolloutStep(situation));
  minds_ships_ = ships_.any() && !ships_.AreAllDistant();
}

CoursePlan CourseSearch::PlanFor(const Vec3& course, float speed_mps, bool is_wanted) const {
  const Agility& agility = situation_.agility;
  const float least_s = CourseRollout::LeastHold(situation_);
  const float angle = AngleBetween(Nose(situation_.motion().world_from_body), course);
  const float slow = 1 - Ramp(situation_.motion().velocity.norm(), 0,
                              kCourseSearch.slow_share * agility.cruise_mps);
  const float turn_s = angle / agility.turn_rate();
  const float hold_s = least_s + (agility.can_stop() ? slow * (turn_s + agility.turn_lead_s) : 0);
  const float steer_s = least_s + agility.turn_lead_s +
                        std::min(angle, kCourseSearch.longest_steer_rad) / agility.turn_rate();
  return {.course = course,
          .speed_mps = speed_mps,
          .steer_s = is_wanted ? hold_s : std::max(hold_s, steer_s),
          .hold_s = hold_s,
          .levels = is_wanted || slow == 0};
}

CourseSearch::Choice CourseSearch::WithEscape(CoursePlan plan, float give_up_cost,
                                              size_t most_tries) {
  Choice best{plan};
  const Escapes escapes = EscapesFrom(situation_, plan.course, last_escape_, has_route_);
  for (size_t i = 0; i < std::min(escapes.size(), most_tries); ++i) {
    plan.escape = escapes[i];
    const CourseRollout::Verdict verdict = rollout_.Judge(plan, std::min(best.cost, give_up_cost));
    if (verdict.cost < best.cost) best = {plan, verdict.cost, verdict};
    if (verdict.is_hopeless || best.cost <= kCourseSearch.good_escape) break;
  }
  return best;
}

ShipDanger::Verdict CourseSearch::JudgeShips(const Move& move) {
  if (!minds_ships_) return {};
  ++tracks_;
  return ships_.Judge(ships_.TracksFor({&move, 1}).At(0));
}

float CourseSearch::JudgeMissiles(const Move& move) {
  if (!missiles_.any()) return 0;
  tracks_ += 2;
  return missiles_.Judge(move.velocity, move.attitude);
}

void CourseSearch::Reconsider(const CoursePlan& plan, const Move& now, float regret, Choice& best) {
  if (regret >= best.cost) return;
  const float traffic_cost = JudgeShips(now).cost + JudgeMissiles(now);
  const float cost = regret + traffic_cost;
  if (cost >= best.cost) return;
  const CourseRollout::Verdict verdict = rollout_.Judge(plan, best.cost - cost);
  if (cost + verdict.cost < best.cost) best = {plan, cost + verdict.cost, verdict, traffic_cost};
}

void CourseSearch::Improve(CourseCandidates& candidates, uint32_t shuffle, Allowance& allowance,
                           Choice& best) {
  const int first = spent();
  const auto may_go_on = [&] {
    return static_cast<float>(spent() - first) <
           allowance.For(best.walls.cost + best.traffic_cost, best.walls.crashes);
  };

  int crashing_steps = 0;
  while (may_go_on()) {
    const CourseCandidate* candidate = candidates.Take(best.cost, shuffle);
    if (candidate == nullptr) break;
    if (situation_.why != nullptr) tried_.push_back(*candidate);
    const CoursePlan plan = PlanFor(candidate->course, candidate->speed_mps, /*is_wanted=*/false);
    const float traffic_cost = JudgeShips(plan.move()).cost + JudgeMissiles(plan.move());
    const float cost = candidate->regret + traffic_cost;
    if (cost >= best.cost) continue;
    Choice choice =
        WithEscape(plan, best.cost - cost,
                   best.walls.crashes ? kCourseSearch.urgent_escapes : kCourseSearch.usual_escapes);
    choice.cost += cost;
    choice.traffic_cost = traffic_cost;
    if (best.walls.crashes) crashing_steps = spent() - first;
    if (choice.cost < best.cost) best = choice;
  }
  allowance.Spend(spent() - first, crashing_steps);
}

void CourseSearch::Explain(const CoursePlan& wanted) {
  const Move move = wanted.move();
  situation_.why->clear_dangers();
  situation_.why->clear_arcs();
  situation_.why->clear_avoidance_options();
  CourseRollout(rollout_).Judge(wanted, kFar, /*explains=*/true);
  if (ships_.any()) ships_.Explain(ships_.TracksFor({&move, 1}).At(0));
  missiles_.Explain(move.velocity, move.attitude);
}

void CourseSearch::ExplainOptions(const CoursePlan& wanted, float wanted_regret,
                                  const Choice& chosen, bool is_wanted) {
  WeighedOptions& options = *situation_.why->mutable_avoidance_options();
  const auto tell = [&](const std::string& name, const CoursePlan& plan, bool is_chosen,
                        float regret, float walls, float traffic) {
    Write(plan.move().velocity,
          AddOption(name, is_chosen, {{"regret", regret}, {"walls", walls}, {"traffic", traffic}},
                    options)
              .mutable_velocity());
  };
  const auto judge = [&](const std::string& name, const CoursePlan& plan, float regret) {
    tell(name, plan, /*is_chosen=*/false, regret,
         WithEscape(plan, kFar, kCourseSearch.usual_escapes).cost,
         JudgeShips(plan.move()).cost + JudgeMissiles(plan.move()));
  };
  const auto name_of = [&](const CoursePlan& plan) {
    return NameBeside(plan.move().velocity, wanted.move().velocity);
  };
  if (!is_wanted) judge("as wanted", wanted, wanted_regret);
  tell(is_wanted ? "as wanted" : name_of(chosen.plan), chosen.plan, /*is_chosen=*/true,
       chosen.cost - chosen.walls.cost - chosen.traffic_cost, chosen.walls.cost,
       chosen.traffic_cost);
  for (const CourseCandidate& one : tried_) {
    const CoursePlan plan = PlanFor(one.course, one.speed_mps, /*is_wanted=*/false);
    if (options.size() < kMostOptions &&
        std::ranges::count(options, name_of(plan), &v1::WeighedOption::name) == 0)
      judge(name_of(plan), plan, one.regret);
  }
}

int CourseSearch::spent() const {
  return rollout_.steps() + kCourseSearch.steps_per_track * tracks_;
}

}  // namespace sortie::pilot::thruster
