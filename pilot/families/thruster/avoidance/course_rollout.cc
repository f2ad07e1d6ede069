#include "pilot/families/thruster/avoidance/course_rollout.h"

namespace sortie::pilot::thruster {
namespace {

struct CourseRolloutTuning {
  // A plan is held until the next decision and this much longer. Less has to brake between
  // decisions; more is slower among walls.
  float spare_hold_s = 0.06F;
  // A step is this much turning, and at least this long. Longer cuts the corners of the path.
  float step_rad = 0.22F;
  float shortest_step_s = 0.08F;
  // With the nose turning at under this share of its rate, a step is this many times as long.
  float steady_share = 0.3F;
  float steady_steps = 2;
  float stretched_steps = 1.4F;  // To reach the end of the hold.
  // Steps are swept as one while they turn less than this, up to this many. More hides a bend.
  float leg_rad = 0.12F;
  int most_steps_in_a_leg = 3;
  int most_steps = 64;
  // It has stopped below these shares of cruise speed and of its rate of turn. Higher leaves the
  // last of the stop unchecked.
  float stopped_share = 0.04F;
  float stopped_turn_share = 0.12F;
  // A craft that cannot stop looks ahead for the time of this much turning, once it has slowed; in
  // a loop, of this much. Less flies into places that it cannot turn in; more costs CPU.
  float onward_rad = 3.6F;
  float loop_rad = 4.7F;
  // A loop waits for the speed to fall below this multiple of the least. Higher flies wide loops,
  // which seldom fit.
  float loops_below = 1.4F;
  // A change of velocity asks for as much room as this multiple of it in speed, since it may come a
  // little late. Less counts on hard turns that only just clear.
  float change_room = 4;
  // So does the speed of the hull's tips in a turn, by this multiple. Less swings them into walls.
  float swing_room = 3;
  // A stop should leave this share of its radius free all round, at this cost for lacking a quarter
  // of that. Less comes to rest where the hull cannot swing.
  float pivot_room_share = 0.95F;
  float no_pivot_cost = 0.4F;
  // For a way out that only leads straight on, if it cannot stop. At 0, it wanders into dead ends.
  float straight_cost = 0.06F;

  // Costs of nearness are averaged over this many holds, and count this many times. After that only
  // the worst counts, its two parts by these shares. More of either is shy of narrow places.
  float near_holds = 1.5F;
  float near_weight = 2.5F;
  float far_proximity_share = 0.4F;
  float far_margin_share = 2;
  // Coming within this share of the clearance counts as a crash, unless it is that near already.
  // Less touches walls by the errors of the rollout; more refuses gaps that the hull would fit.
  float touching_share = 0.15F;
  // For a crash at the end of the look, at once, and at cruise speed. Less prefers a late crash to
  // a close pass.
  float late_crash_cost = 12;
  float early_crash_cost = 10;
  float fast_crash_cost = 3;
  // A crash within this many holds is followed on along the wall, for this many, at this cost for
  // each hold's time in contact. Otherwise all ways off a wall look alike.
  float sliding_within_holds = 2;
  float sliding_for_holds = 5;
  float sliding_cost = 1.2F;
};
constexpr CourseRolloutTuning kCourseRollout;

// Adds up the cost of the legs of one rollout.
class Reckoning {
 public:
  Reckoning(float hold_s, float look_s, float caution)
      : hold_s_(hold_s), look_s_(look_s), caution_(caution) {}

  // Returns whether the rollout should go on.
  bool Add(const WallDanger::Pass& pass, float from_s, float to_s, const Vec3& velocity_share) {
    const float speed_share = velocity_share.norm();
    const float cost = pass.proximity_cost + pass.margin_cost;
    if (cost > worst_) {
      worst_ = cost;
      verdict_.away = pass.gap.away;
    }
    const float near_s = kCourseRollout.near_holds * hold_s_;
    near_ += cost * std::max(0.0F, std::min(to_s, near_s) - from_s) / near_s;
    unspent_ = cost * std::max(0.0F, near_s - to_s) / near_s;
    if (to_s > near_s && !verdict_.crashes)
      far_ = std::max(far_, kCourseRollout.far_proximity_share * pass.proximity_cost +
                                kCourseRollout.far_margin_share * pass.margin_cost);
    const float sliding_s = kCourseRollout.sliding_for_holds * hold_s_;
    if (pass.crashes && !std::exchange(verdict_.crashes, true)) {
      crash_ = kCourseRollout.late_crash_cost + kCourseRollout.fast_crash_cost * speed_share +
               kCourseRollout.early_crash_cost * Square(std::max(0.0F, 1 - from_s / look_s_));
      if (from_s > kCourseRollout.sliding_within_holds * hold_s_) return false;
    }
    const float into = -pass.gap.away.dot(velocity_share) / (speed_share + 1e-3F);
    if (pass.crashes)
      crash_ += kCourseRollout.sliding_cost * (1 + into) * (to_s - from_s) / hold_s_;
    return !verdict_.crashes || to_s < sliding_s;
  }

  float cost() const { return caution_ * (kCourseRollout.near_weight * near_ + far_) + crash_; }
  // A ship that has stopped stays as near as it is.
  CourseRollout::Verdict Total() {
    verdict_.cost = cost() + caution_ * kCourseRollout.near_weight * unspent_;
    return verdict_;
  }

 private:
  float hold_s_;
  float look_s_;
  float caution_;
  float near_ = 0;
  float unspent_ = 0;
  float far_ = 0;
  float crash_ = 0;
  float worst_ = 0;
  CourseRollout::Verdict verdict_;
};

float SlowingTime(const Agility& agility, float speed_mps) {
  const float excess_mps = std::max(0.0F, speed_mps - agility.least_speed_mps);
  const float turning_round_s = kPi / agility.turn_rate() + excess_mps / agility.accel.x();
  return std::min(excess_mps / std::max(agility.brakes.At(speed_mps - excess_mps / 2), 1e-6F),
                  agility.reverses ? kFar : 2 * turning_round_s);
}

// The times of one rollout.
struct Schedule {
  Schedule(const Situation& situation, const CoursePlan& fresh)
      : agility(situation.agility), plan(fresh) {
    const float now_mps = situation.forecast.settled_velocity.norm();
    const float slowing_s = SlowingTime(
        agility,
        std::max(now_mps, std::min(plan.speed_mps, now_mps + agility.accel.x() * plan.hold_s)));
    // Doubt in the brakes counts as holding on for longer.
    const float late_s = (1 / agility.Trust(now_mps) - 1) * slowing_s / 2;
    if (plan.hold_s <= 0) plan.speed_mps = now_mps;
    plan.steer_s += agility.turn_lag_s;
    plan.hold_s = std::max(plan.hold_s, 0.0F) + late_s + agility.travel_lag_s;
    const float rate =
        agility.can_stop() ? agility.turn_rate() : agility.CourseRate(agility.least_speed_mps);
    const bool loops = plan.escape.kind == Escape::kLoop;
    look_s = std::max(plan.steer_s, plan.hold_s + (loops ? slowing_s : slowing_s / 2)) +
             (loops ? kCourseRollout.loop_rad : kCourseRollout.onward_rad) / rate;
    horizon_s = plan.hold_s + slowing_s + kCourseRollout.onward_rad / rate;
    step_s =
        std::max({kCourseRollout.step_rad / agility.turn_rate(), kCourseRollout.shortest_step_s,
                  (plan.hold_s + 3 * slowing_s) / static_cast<float>(kCourseRollout.most_steps)});
  }

  // One step ends where the hold does. With the nose nearly still, the path bends little.
  float StepAt(float time_s, const Glide& glide) const {
    const float held_s = plan.hold_s - time_s;
    if (held_s > 1e-3F) return held_s < kCourseRollout.stretched_steps * step_s ? held_s : step_s;
    const bool is_steady =
        time_s > plan.steer_s && plan.escape.kind != Escape::kLoop &&
        glide.spin_body.norm() < kCourseRollout.steady_share * agility.turn_rate();
    return is_steady ? kCourseRollout.steady_steps * step_s : step_s;
  }

  bool IsOver(float time_s, const Glide& glide) const {
    if (!agility.can_stop()) return time_s >= look_s;
    return time_s >= std::max(plan.steer_s, plan.hold_s) &&
           glide.velocity.norm() < kCourseRollout.stopped_share * agility.cruise_mps &&
           glide.spin_body.norm() < kCourseRollout.stopped_turn_share * agility.turn_rate();
  }

  const Agility& agility;
  CoursePlan plan;  // With the craft's lags and doubts added.
  float look_s;     // For a craft that cannot stop.
  float horizon_s;  // The same for every way out, so that their crashes compare.
  float step_s;
};

}  // namespace

CoursePlan CoursePlan::After(float time_s) const {
  return {course, speed_mps, steer_s - time_s, hold_s - time_s, escape, levels};
}

CourseRollout::CourseRollout(const Situation& situation, const WallDanger& walls,
                             const std::optional<RouteGuide>& guide, const Vec3& wanted_course,
                             float caution)
    : situation_(situation),
      walls_(walls),
      guide_(guide),
      wanted_course_(wanted_course),
      caution_(caution) {}

float CourseRollout::LeastHold(const Situation& situation) {
  return situation.think_interval_s() + situation.clock.usual_dt_s +
         std::max(kCourseRollout.spare_hold_s,
                  kCourseRollout.step_rad / 4 / situation.agility.turn_rate());
}

RolloutExtent CourseRollout::Extent(const Situation& situation, float max_speed_mps) {
  const Agility& agility = situation.agility;
  const float now_mps = situation.forecast.settled_velocity.norm();
  const float held_s = 2 * LeastHold(situation) + agility.travel_lag_s;
  const float gain_mps =
      (agility.accel.x() + (max_speed_mps > agility.cruise_mps ? agility.boost_accel_mps2 : 0)) *
      held_s;
  const float speed_mps =
      std::max({now_mps, std::min(now_mps + gain_mps, max_speed_mps), agility.least_speed_mps});
  const float slowing_s = SlowingTime(agility, speed_mps) / agility.Trust(speed_mps);
  const float length_m = speed_mps * held_s +
                         (speed_mps + agility.least_speed_mps) / 2 * slowing_s +
                         kCourseRollout.onward_rad * agility.turn_radius_m();
  // A turn takes it up to twice its radius aside, and a loop a little way back.
  const float radius_m = std::min(speed_mps / agility.turn_rate(), length_m / 2);
  const float back_m =
      std::max(agility.turn_radius_m(), now_mps < agility.cruise_mps / 2 ? length_m / 3 : 0);
  const float ahead_m = (Square(length_m) - Square(back_m) - 3 * Square(radius_m)) /
                        (2 * (length_m + back_m) + 1e-3F);
  return {length_m, std::max(0.0F, ahead_m), speed_mps};
}

Move CourseRollout::MoveAt(const Situation& situation, const CoursePlan& plan, float time_s,
                           const Glide& glide, std::optional<RouteGuide>& guide,
                           const Vec3& wanted_course) {
  const Agility& agility = situation.agility;
  const Vec3 nose = glide.nose();
  const float speed_mps = time_s < plan.hold_s ? plan.speed_mps : 0;
  const Vec3 up = situation.zenith * (plan.levels ? 1 : 0);
  const bool waits_to_loop =
      plan.escape.kind == Escape::kLoop &&
      glide.velocity.norm() > kCourseRollout.loops_below * agility.least_speed_mps;
  if (time_s < plan.steer_s || plan.escape.kind == Escape::kStraight || waits_to_loop)
    return MoveAlong(agility, plan.course, speed_mps, glide.velocity, nose, up);
  if (plan.escape.kind == Escape::kHeld) {
    const Vec3 facing = Nose(Rotated(glide.attitude, glide.spin_body * agility.turn_lead_s));
    return {nose * speed_mps, {.facing = facing, .up = Vec3::Zero()}};
  }
  if (plan.escape.kind == Escape::kLoop) {
    const Vec3 facing = glide.attitude * plan.escape.pull_body;
    return {nose * speed_mps, {.facing = facing, .up = Vec3::Zero()}};
  }
  Vec3 course = wanted_course;
  if (guide) {
    const float lead_m = std::max(2 * situation.vehicle().frontal_radius_m,
                                  PursuitLead(agility, glide.velocity.norm()));
    course = guide->CourseFrom(glide.position, lead_m).value_or(nose);
  }
  return MoveAlong(agility, situation.Confined(course), speed_mps, glide.velocity, nose, up);
}

// A leg keeps the room that this speed would call for.
float CourseRollout::RoomSpeed(const Glide& glide) const {
  const float change_mps = (glide.velocity - situation_.forecast.settled_velocity).norm();
  const float swing_mps = glide.spin_body.norm() * situation_.vehicle().radius_m;
  return glide.velocity.norm() + kCourseRollout.change_room * change_mps +
         kCourseRollout.swing_room * swing_mps;
}

void CourseRollout::AddPivotCost(const Glide& glide, float time_s, Verdict& verdict) const {
  HullBox ball = HullBox::Tumbling(situation_.vehicle(), glide.attitude);
  ball.half_size *= kCourseRollout.pivot_room_share;
  const Gap gap =
      walls_.Sweep({ball, glide.position, glide.position, 0, true, {time_s, time_s}}).gap;
  verdict.cost += caution_ * kCourseRollout.no_pivot_cost *
                  std::clamp(-4 * gap.size_m / situation_.vehicle().radius_m, 0.0F, 2.0F);
  if (verdict.away.isZero()) verdict.away = gap.away;
}

CourseRollout::Verdict CourseRollout::Judge(const CoursePlan& fresh, float give_up_cost,
                                            bool explains) {
  if (!walls_.any()) return {};
  const Agility& agility = situation_.agility;
  const Schedule schedule(situation_, fresh);
  const CoursePlan& plan = schedule.plan;
  Reckoning reckoning(LeastHold(situation_), schedule.horizon_s, caution_);
  std::optional<RouteGuide> guide = guide_;
  Glide glide(situation_.forecast, agility);
  HullBox hull = HullBox::AtRest(situation_.vehicle(), glide.attitude);
  Vec3 from = Vec3::Zero();
  float from_s = 0;
  float time_s = 0;
  float turned = 0;
  float last_gap_m = walls_.gap_now_m() < walls_.clearance_m() ? walls_.gap_now_m() : kFar;
  const float near_m = kCourseRollout.touching_share * walls_.clearance_m();
  const float touching_m = std::min(near_m, walls_.gap_now_m() - near_m / 4);
  for (int step = 0, in_leg = 1; step < kCourseRollout.most_steps; ++step, ++in_leg) {
    float dt_s = step == 0 ? agility.travel_lag_s : schedule.StepAt(time_s, glide);
    // Between two attitudes, a corner of the hull could slip past an edge.
    const float swing_m = glide.spin_body.norm() * dt_s * situation_.vehicle().radius_m;
    const bool is_close = step > 0 && swing_m > last_gap_m && dt_s > schedule.step_s / 2 &&
                          glide.velocity.norm() * dt_s < swing_m;
    if (is_close) dt_s /= 2;
    const Move move = MoveAt(situation_, plan, time_s + dt_s / 2, glide, guide, wanted_course_);
    if (step == 0) {
      glide.Coast(agility, situation_.forecast, move.attitude);
    } else {
      glide.Step(agility, move, dt_s);
    }
    ++steps_;
    time_s += dt_s;
    turned += glide.spin_body.norm() * dt_s;
    const bool is_last = schedule.IsOver(time_s, glide);
    if (!is_last && !is_close && turned < kCourseRollout.leg_rad &&
        in_leg < kCourseRollout.most_steps_in_a_leg)
      continue;

    if (is_last && agility.can_stop())
      glide.position += glide.velocity * std::max(agility.travel_response_s,
                                                  SlowingTime(agility, glide.velocity.norm()) / 2);
    hull.world_from_body = glide.world_from_body;
    const WallDanger::Leg leg{
        hull, from, glide.position, RoomSpeed(glide), from_s >= plan.hold_s, {from_s, time_s}};
    if (explains && !walls_.Explain(leg, time_s)) break;
    WallDanger::Pass pass = walls_.Sweep(leg);
    pass.crashes = pass.gap.size_m < touching_m;
    last_gap_m = pass.gap.away.isZero() ? kFar : pass.gap.size_m;
    if (!reckoning.Add(pass, from_s, time_s, glide.velocity / agility.cruise_mps) || is_last ||
        reckoning.cost() >= give_up_cost)
      break;
    glide.position -= pass.gap.away * std::min(pass.gap.size_m, 0.0F);
    from = glide.position;
    from_s = time_s;
    turned = 0;
    in_leg = 0;
  }

  Verdict verdict = reckoning.Total();
  if (agility.can_stop() && !verdict.crashes && verdict.cost < give_up_cost)
    AddPivotCost(glide, time_s, verdict);
  if (agility.can_stop() && !verdict.crashes && verdict.cost < give_up_cost)
    verdict.cost += walls_.LingeringCost(hull, glide.position, Vec3::Zero(), time_s);
  verdict.away = situation_.Confined(verdict.away);
  verdict.is_hopeless = time_s <= plan.steer_s;
  const bool leads_somewhere =
      plan.escape.kind == Escape::kLoop || (guide_ && plan.escape.kind == Escape::kOnward);
  if (!agility.can_stop() && !leads_somewhere && verdict.cost > 0)
    verdict.cost += kCourseRollout.straight_cost;
  return verdict;
}

}  // namespace sortie::pilot::thruster
