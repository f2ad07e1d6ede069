#include "pilot/families/thruster/guidance/station_keeping.h"

#include "pilot/families/thruster/guidance/point_at.h"
#include "pilot/families/thruster/guidance/round_hulls.h"

namespace sortie::pilot::thruster {
namespace {

struct StationKeepingTuning {
  // Within this many radii of its station, it faces as the leader does. Less swings the nose at
  // every correction; more flies a long way sideways.
  float on_station_radii = 4;

  // The circle that it weaves on under fire. Smaller hardly leaves the line of fire.
  float weave_radii = 5;
  // It weaves within this many of those circles. At 1, it would fall out of the weave on every lap.
  float weave_within = 2;
  // Of its cornering, to weave and to orbit with. Near 1, none is left to hold the circle or dodge.
  float weave_thrust_share = 0.6F;
  float orbit_thrust_share = 0.3F;
  // Within this many of an orbit's radii, it slows to at most cruise speed over the divisor. Nearer
  // or faster, it overshoots the ring.
  float orbit_within = 2;
  float orbit_speed_divisor = 2;
  // An orbit is drawn in this many radii from a wall. Less leaves its goal nearer than avoidance
  // allows.
  float orbit_wall_radii = 2;
};
constexpr StationKeepingTuning kStation;

// At an offset from the leader, facing as it does. One that lies inside a wall is drawn in.
Intent KeepOffset(const Situation& situation, Navigator& navigator, float speed_mps,
                  const Ship& leader, const Vec3& offset, const Vec3& facing) {
  const float hull_m = situation.vehicle().radius_m;
  const Position from = situation.PositionOf(leader);
  const Vec3 direction = UnitOr(offset, Vec3::UnitX());
  const float open_m =
      situation.level().Ignoring(leader.handle).Raycast(from, direction, offset.norm() + hull_m);
  const Position station = Moved(from, direction * std::max(0.0F, open_m - hull_m));

  // It circles a leader that is slower than it can fly, wide enough to clear it.
  const float ring_m = offset.norm();
  if (leader.motion.velocity.norm() < situation.agility.least_speed_mps &&
      CanJoinCircle(situation, from, ring_m))
    return Circle(situation, from, ring_m);

  Intent intent = navigator.Steer(situation, {.goal = station,
                                              .speed_mps = speed_mps,
                                              .radius_m = hull_m,
                                              .stop = true,
                                              .goal_velocity = leader.motion.velocity});
  if (Distance(situation.position(), station) < kStation.on_station_radii * hull_m) {
    intent.attitude.facing = facing;
    intent.dwelling = true;
  }
  return intent;
}

// By the leader's course, not by its nose, which may swing about as it aims or turns to burn.
Intent KeepPlace(const Situation& situation, Navigator& navigator, float speed_mps,
                 const Ship& leader, const Vec3& place) {
  const Vec3 nose = Nose(leader.motion.world_from_body);
  const Vec3 course = leader.motion.velocity + leader.mean_velocity +
                      nose * (kFormationNoseShare * situation.vehicle().cruise_mps);
  const Vec3 ahead = UnitOr(Across(course, situation.up()), situation.LevelHeading());
  const Vec3 offset = ahead * place.x() - situation.RightOf(ahead) * place.y();
  // Where the street is too narrow for the formation, it falls in behind.
  const bool fits = situation.level()
                        .Ignoring(leader.handle)
                        .Sees(leader.motion.position,
                              Moved(leader.motion.position,
                                    offset + offset.normalized() * situation.vehicle().radius_m));
  return KeepOffset(situation, navigator, speed_mps, leader,
                    fits ? offset : Vec3(-ahead * place.norm()), ahead);
}

// Circles the station across the line of fire.
Intent Weave(const Situation& situation, const Position& station, Intent intent) {
  const float radius_m = kStation.weave_radii * situation.vehicle().radius_m;
  const Vec3 out = situation.Confined(Between(station, situation.position()));
  if (out.norm() > kStation.weave_within * radius_m) return intent;
  const Ship* attacker = situation.attacker();
  const Vec3 line =
      attacker == nullptr || situation.plane
          ? situation.up()
          : UnitOr(Between(situation.position(), attacker->motion.position), Vec3::UnitZ());
  const Vec3 outward = UnitOr(Across(out, line), situation.RightOf(line));
  const float speed_mps =
      std::min(std::sqrt(kStation.weave_thrust_share * situation.agility.cornering_mps2 * radius_m),
               situation.vehicle().cruise_mps);
  const Vec3 round = line.cross(outward) * std::min(1.0F, out.norm() / radius_m);
  intent.velocity = UnitOr(round + outward - out / radius_m, outward) * speed_mps;
  intent.attitude.facing = situation.LevelHeading();
  intent.reach_m = radius_m;
  intent.dwelling = true;
  return intent;
}

}  // namespace

Intent KeepStation(const Situation& situation, const Goal::KeepStation& goal,
                   Navigator& navigator) {
  const Ship& leader = *situation.Known(goal.leader);
  if (goal.frame == Goal::KeepStation::kCourse)
    return KeepPlace(situation, navigator, goal.speed_mps, leader, goal.offset);
  const Quat& attitude = leader.motion.world_from_body;
  return KeepOffset(situation, navigator, goal.speed_mps, leader, attitude * goal.offset,
                    Nose(attitude));
}

Intent Hold(const Situation& situation, const Goal::Hold& goal, Navigator& navigator) {
  Intent intent{.attitude = {.facing = situation.LevelHeading()}, .dwelling = true};
  if (goal.point && !situation.agility.can_stop() && CanJoinCircle(situation, *goal.point, 0))
    return Circle(situation, OutOfTheWay(situation, *goal.point), 0);
  if (goal.point) {
    const Vec3 drift = goal.drift.value_or(Vec3::Zero());
    intent = navigator.Steer(
        situation, {.goal = goal.drift ? Moved(*goal.point, drift * situation.forecast.ahead_s)
                                       : OutOfTheWay(situation, *goal.point),
                    .speed_mps = goal.speed_mps,
                    .radius_m = situation.vehicle().radius_m,
                    .stop = true,
                    .goal_velocity = drift});
    if (situation.under_fire() && !navigator.unreachable() && !goal.drift)
      intent = Weave(situation, *goal.point, intent);
  }
  if (goal.facing && intent.dwelling) intent.attitude.facing = *goal.facing;
  return intent;
}

Intent Orbit(const Situation& situation, const Goal::Orbit& goal, Navigator& navigator) {
  const float hull_m = situation.vehicle().radius_m;
  const Position centre = situation.Reachable(goal.centre);
  const Vec3 out = Between(centre, situation.position());
  const float ring_m = goal.radius_m;
  if (!situation.agility.can_stop() && CanJoinCircle(situation, centre, ring_m))
    return Circle(situation, centre, ring_m);
  const Vec3 outward = UnitOr(Across(out, situation.up()), situation.LevelHeading());
  const Vec3 onward = (outward + situation.RightOf(outward)).normalized();
  const float open_m = situation.level().Without(kMoving).Raycast(
                           centre, onward, ring_m + kStation.orbit_wall_radii * hull_m) -
                       kStation.orbit_wall_radii * hull_m;
  const float circling_mps =
      std::min(situation.vehicle().cruise_mps / kStation.orbit_speed_divisor,
               std::sqrt(kStation.orbit_thrust_share * situation.agility.cornering_mps2 * ring_m));
  const bool inside = out.norm() < kStation.orbit_within * ring_m;
  Intent intent = navigator.Steer(
      situation,
      {.goal = Moved(centre, onward * std::max(open_m, 0.0F)),
       .speed_mps = std::min(goal.speed_mps, inside ? circling_mps + goal.drift.norm() : kFar),
       .radius_m = hull_m,
       .stop = true,
       .goal_velocity = goal.drift});
  intent.dwelling = intent.dwelling || inside;
  return intent;
}

}  // namespace sortie::pilot::thruster
