#include "pilot/families/thruster/guidance/point_at.h"

#include "pilot/families/thruster/control/pointing.h"

namespace sortie::pilot::thruster {
namespace {

struct PointAtTuning {
  // It aims to pass and to stop within this share of the goal's radius. Near 1, it misses; near 0,
  // it goes round again for nothing.
  float inner_radius_share = 0.5F;
  // It creeps on to that share while the goal lies within this cosine of its nose. Lower turns
  // round for the last metre.
  float ahead_cosine = 0.7F;
  // Shares of cruise speed: from which a goal counts as moving, and below which its own course is
  // more that of its nose than of its velocity. Less of either follows noise.
  float moving_share = 0.05F;
  float nose_share = 0.1F;
  // Hysteresis, in its tightest turns: it turns in on an arc no tighter than the first, and once it
  // is turning that way at over this share of its rate, goes on down to the second. Closer
  // together, it starts turns that it cannot finish.
  float turn_in_radii = 1.5F;
  float turning_share = 0.4F;
  float keep_turning_radii = 0.85F;

  // A moving goal is closed on with a time constant of this many leads' flight. Less weaves across
  // its track.
  float station_leads = 1.3F;
  // Within this long of the goal's flight, it falls back rather than turn round, at no less than
  // this share of the goal's speed. Less, and it loops whenever it has got ahead.
  float fall_back_within_s = 8;
  float fall_back_share = 0.35F;

  // A circle is at least this many of its tightest turns, and of its own radii. At 1, it has
  // nothing left to correct with.
  float circle_turn_radii = 1.8F;
  float circle_hull_radii = 3;
  // It joins from within this many of the circle's radii. Further flies past walls without a route.
  float join_within = 2.5F;
};
constexpr PointAtTuning kPointAt;

float CircleRadius(const Situation& situation, float radius_m) {
  return std::max({radius_m, kPointAt.circle_turn_radii * situation.agility.turn_radius_m(),
                   kPointAt.circle_hull_radii * situation.vehicle().radius_m});
}

Vec3 KeepUp(const Situation& situation, const Leg& leg, const Vec3& to_goal) {
  const float goal_mps = leg.goal_velocity.norm();
  const Vec3 ahead = leg.goal_velocity / goal_mps;
  const float distance_m = to_goal.norm();
  const float time_s = kPointAt.station_leads * PursuitLead(situation.agility, 1);
  const float closing_mps =
      std::min(distance_m / time_s, SpeedToStopIn(situation, ahead, distance_m));
  Vec3 velocity = leg.goal_velocity + UnitOr(to_goal, ahead) * closing_mps;
  if (distance_m < kPointAt.fall_back_within_s * goal_mps) {
    const float least_mps =
        std::max(kPointAt.fall_back_share * goal_mps, situation.agility.least_speed_mps);
    velocity += ahead * std::max(0.0F, least_mps - velocity.dot(ahead));
  }
  return Limited(velocity, leg.speed_mps);
}

}  // namespace

Intent PointAt(const Situation& situation, const Leg& leg, const Vec3& to_goal) {
  const Agility& agility = situation.agility;
  const Motion& motion = situation.motion();
  const float distance_m = to_goal.norm();
  const Vec3 nose = Nose(motion.world_from_body);
  const Vec3 direction = UnitOr(to_goal, nose);
  if (leg.goal_velocity.norm() >
      std::max(kPointAt.moving_share * agility.cruise_mps, agility.least_speed_mps / 2)) {
    const Vec3 velocity = KeepUp(situation, leg, to_goal);
    return {.velocity = velocity,
            .reach_m = std::max(distance_m, velocity.norm()),
            .attitude = {.facing = UnitOr(velocity, nose)}};
  }

  const float inner_m = kPointAt.inner_radius_share * leg.radius_m;
  const bool stops = leg.stop && agility.can_stop();
  Intent intent{.reach_m = distance_m, .stops = stops, .attitude = {.facing = direction}};
  if (stops &&
      distance_m < (nose.dot(direction) > kPointAt.ahead_cosine ? inner_m : leg.radius_m)) {
    intent.attitude.facing = situation.LevelHeading();
    intent.dwelling = true;
    return intent;
  }

  // The arc that leaves along its course and passes near enough to the goal, from where it will be
  // once a turn has begun.
  const Vec3 course =
      UnitOr(motion.velocity + nose * (kPointAt.nose_share * agility.cruise_mps), nose);
  const Vec3 line = to_goal - motion.velocity * agility.turn_lead_s;
  const float aside_m = Across(line, course).norm() - inner_m;
  const float arc_m = aside_m > 0 ? (line.squaredNorm() - Square(inner_m)) / (2 * aside_m) : kFar;
  const Vec3 spin = motion.world_from_body * motion.spin_body;
  const bool is_turning_in = spin.dot(UnitOr(course.cross(direction), Vec3::Zero())) >
                             kPointAt.turning_share * agility.turn_rate();
  if (arc_m < agility.turn_radius_m() *
                  (is_turning_in ? kPointAt.keep_turning_radii : kPointAt.turn_in_radii) &&
      (line.dot(course) < arc_m || arc_m < agility.turn_radius_m() * kPointAt.keep_turning_radii)) {
    intent.attitude.facing = course;
    intent.velocity = course * agility.least_speed_mps;
    intent.reach_m = agility.turn_radius_m();
    return intent;
  }
  float speed_mps = leg.speed_mps;
  if (arc_m < kFar)
    speed_mps = std::min(speed_mps, agility.SpeedRound(arc_m, situation.BrakingShare()));
  if (leg.stop)
    speed_mps = std::min(
        speed_mps, SpeedToStopIn(situation, direction, std::max(0.0F, distance_m - inner_m / 2)));
  intent.velocity = direction * std::max(speed_mps, agility.least_speed_mps);
  return intent;
}

bool CanJoinCircle(const Situation& situation, const Position& centre, float radius_m) {
  const Position middle = situation.Reachable(centre);
  return Distance(situation.position(), middle) <
             kPointAt.join_within * CircleRadius(situation, radius_m) &&
         situation.level().Sees(situation.position(), middle);
}

Intent Circle(const Situation& situation, const Position& centre, float radius_m) {
  const Agility& agility = situation.agility;
  const float ring_m = CircleRadius(situation, radius_m);
  const Vec3 up = situation.up();
  const Vec3 out = situation.Confined(Between(centre, situation.position()));
  const Vec3 heading = situation.LevelHeading();
  const Vec3 outward = UnitOr(Across(out, up), situation.RightOf(heading));
  const Vec3 round = situation.RightOf(outward) * Sign(situation.RightOf(outward).dot(heading));
  // Pure pursuit of a point a little further round.
  const float lead_m = std::max(PursuitLead(agility, agility.least_speed_mps), ring_m / 2);
  const Vec3 ahead = (outward * ring_m + round * lead_m).normalized() * ring_m;
  const Vec3 course = UnitOr(ahead - out, round);
  return {.velocity = course * agility.least_speed_mps,
          .reach_m = lead_m,
          .attitude = {.facing = course},
          .dwelling = true};
}

}  // namespace sortie::pilot::thruster
