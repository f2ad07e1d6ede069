#include "pilot/families/thruster/guidance/course.h"

#include "pilot/families/thruster/guidance/point_at.h"
#include "pilot/families/thruster/guidance/slide.h"
#include "pilot/families/thruster/guidance/turn_and_burn.h"

namespace sortie::pilot::thruster {
namespace {

struct CourseTuning {
  // The most that the bearing of a goal may swing while sideways drift is taken off, beyond a drift
  // of its radius over the divisor. More circles the goal; less stops for every small drift.
  float orbit_rad = 0.5F;
  float drift_radius_divisor = 10;
  // It arrives no sooner than this multiple of the time to take off the drift. Under 1, it misses.
  float drift_times = 1.5F;
  // With brakes over this many times its side thrusters, it stops with its nose along its course.
  // Higher leaves it braking on weak thrusters.
  float weak_side_ratio = 2;
  // The last of a stop takes this many responses and decisions. Fewer overshoot; more creep in.
  float settle_responses = 2;
  // Within this many radii of a stop, it no longer faces the goal. Less spins the nose round it.
  float arrived_radii = 2;

  // Terrain is sampled this often over this much flight. Fewer samples miss a ridge; a shorter look
  // makes for a late, steep climb.
  int terrain_samples = 24;
  float terrain_look_ahead_s = 12;
  // The height that it keeps. Less leaves the ground to avoidance, which slows the ship.
  float terrain_room_radii = 3;
  // That height is given up towards a low goal at 1 in this, and regained over this many times
  // itself. Less makes for steeper descents and climbs.
  float descent_run = 3;
  float climb_run = 2;

  // A path with less than this share level keeps the old heading. Lower swings the nose in a climb.
  float least_level_share = 0.2F;
  // How far the nose follows a climb. More leaves the ship's weight to the throttle.
  float pitch_share = 0.6F;
  // A velocity that is asked for is steered this far ahead. Longer turns aside for far walls.
  float velocity_look_s = 2;
  // Below this share of cruise speed, it keeps its heading. Lower turns the nose after every drift.
  float standing_share = 0.02F;
};
constexpr CourseTuning kCourse;

// Raises `to_goal` until it clears the terrain ahead.
Vec3 OverTerrain(const Situation& situation, const Leg& leg, const Vec3& to_goal) {
  const LevelView level = situation.level();
  const float ground_distance_m = Flat(to_goal).norm();
  if (!level.has(Solid::kTerrain) || ground_distance_m < 1e-3F) return to_goal;
  const Vec3 heading = Flat(to_goal) / ground_distance_m;
  const float look_m = std::min(ground_distance_m, kCourse.terrain_look_ahead_s * leg.speed_mps);
  const float contour_m = situation.doctrine.flying().contour_height_m();
  const float wanted_room_m = contour_m > 0
                                  ? std::max(contour_m, situation.vehicle().radius_m)
                                  : kCourse.terrain_room_radii * situation.vehicle().radius_m;
  const double goal_height_m = std::max(0.0, leg.goal.z() - level.GroundHeight(leg.goal));
  float slope = to_goal.z() / ground_distance_m;
  // It follows the ground for as long as it can still climb to its goal.
  if (contour_m > 0 && ground_distance_m > look_m && slope < 1 / kCourse.descent_run)
    slope = std::min(slope, -1 / kCourse.descent_run);
  for (int i = 1; i < kCourse.terrain_samples; ++i) {
    const float out_m = look_m * Square(static_cast<float>(i) / kCourse.terrain_samples);
    const double room_m = std::min<double>(
        wanted_room_m, goal_height_m + (ground_distance_m - out_m) / kCourse.descent_run);
    const double climb_m = level.GroundHeight(Moved(situation.position(), heading * out_m)) +
                           room_m - situation.position().z();
    // Room that is lacking right here is regained gradually.
    const float over_m = climb_m > 0 ? std::max(out_m, kCourse.climb_run * wanted_room_m) : out_m;
    slope = std::max(slope, static_cast<float>(climb_m) / over_m);
  }
  return (heading + slope * Vec3::UnitZ()).normalized() * to_goal.norm();
}

}  // namespace

float SpeedToStopIn(const Situation& situation, const Vec3& direction, float distance_m) {
  const Agility& agility = situation.agility;
  const Mat3 world_from_body = situation.motion().world_from_body.toRotationMatrix();
  const float thrust_mps2 = agility.handling == Envelope::Handling::kPushesAnyWay
                                ? agility.AccelerationAlong(-direction, world_from_body)
                                : kFar;
  const float settle_s =
      agility.travel_lag_s +
      kCourse.settle_responses * (agility.travel_response_s + situation.think_interval_s());
  return std::min(agility.SpeedToSlowIn(distance_m, 0, situation.BrakingShare(), thrust_mps2),
                  distance_m / settle_s);
}

Vec3 TravelFacing(const Situation& situation, const Vec3& direction) {
  if (situation.plane || situation.agility.handling != Envelope::Handling::kPushesAnyWay ||
      situation.gravity.isZero())
    return direction;
  // Where there is a down, a hover craft climbs on its thrusters with the nose only half raised.
  const Vec3& up = situation.zenith;
  const float levelness = Across(direction, up).norm();
  const Vec3 heading = levelness > kCourse.least_level_share
                           ? Vec3(Across(direction, up) / levelness)
                           : situation.LevelHeading();
  return (heading + up * direction.dot(up) * levelness * kCourse.pitch_share).normalized();
}

Intent Carried(const Situation& situation, const Vec3& drift, Intent intent) {
  // It keeps its way against the frame, at what speed that leaves.
  const Vec3 way = UnitOr(intent.velocity, Vec3::Zero());
  const float top_mps = situation.vehicle().top_speed_mps;
  const float spare_mps =
      std::sqrt(std::max(Square(top_mps) - Across(drift, way).squaredNorm(), 0.0F)) -
      drift.dot(way);
  intent.velocity =
      Limited(drift + way * std::clamp(spare_mps, 0.0F, intent.velocity.norm()), top_mps);
  intent.stops = false;
  if (situation.agility.follows_nose())
    intent.attitude.facing = UnitOr(intent.velocity, intent.attitude.facing);
  return intent;
}

Intent FlyAlong(const Situation& situation, const Goal::Velocity& goal) {
  const Vehicle& vehicle = situation.vehicle();
  const Vec3 wanted = Limited(situation.Confined(goal.velocity), vehicle.top_speed_mps);
  const Vec3 velocity = SlideAlongWalls(situation, wanted);
  Vec3 facing = situation.LevelHeading();
  if (goal.facing) {
    facing = *goal.facing;
  } else if (const Ship* mark = situation.Known(goal.aim_at)) {
    facing = UnitOr(Between(situation.position(), situation.PositionOf(*mark)), facing);
  } else if (wanted.norm() > kCourse.standing_share * vehicle.cruise_mps) {
    facing = TravelFacing(situation, wanted.normalized());
  }
  return {.velocity = velocity,
          .reach_m = kCourse.velocity_look_s * velocity.norm(),
          .attitude = {.facing = facing},
          .aim_at = goal.aim_at,
          .dwelling = true};
}

Intent FlyDirect(const Situation& situation, const Leg& leg) {
  const Vec3 to_goal =
      OverTerrain(situation, leg, situation.Confined(Between(situation.position(), leg.goal)));
  if (situation.agility.follows_nose()) return PointAt(situation, leg, to_goal);
  const float distance_m = to_goal.norm();
  const Vec3 direction = UnitOr(to_goal, situation.LevelHeading());

  float speed_mps = leg.speed_mps;
  if (leg.stop && situation.agility.brake_delay_s == 0)
    speed_mps = std::min(speed_mps, SpeedToStopIn(situation, direction, distance_m));
  // Sideways drift has to be gone before the goal is reached, or the ship would circle it.
  const float drift_mps =
      Across(situation.forecast.settled_velocity - leg.goal_velocity, direction).norm();
  const float drift_s = drift_mps / situation.agility.cornering_mps2;
  speed_mps = std::min(speed_mps, distance_m / (kCourse.drift_times * drift_s + 1e-3F));

  Intent intent;
  intent.velocity = Limited(leg.goal_velocity + direction * speed_mps, leg.speed_mps);
  intent.reach_m = distance_m;
  intent.stops = leg.stop && leg.goal_velocity.isZero();
  const bool there =
      leg.stop &&
      distance_m < std::max(leg.radius_m, kCourse.arrived_radii * situation.vehicle().radius_m);
  // With no reverse, it has to face a goal that it has drifted from.
  const bool must_face = !situation.agility.backs && distance_m > leg.radius_m / 2;
  intent.attitude.facing =
      there && !must_face ? situation.LevelHeading() : TravelFacing(situation, direction);
  intent.dwelling = there;
  // Steering at the goal with too much drift only holds the ship in orbit. It stops first, with the
  // nose kept where the brakes are strongest.
  if (drift_mps * drift_s / 2 > kCourse.orbit_rad * distance_m +
                                    situation.vehicle().radius_m / kCourse.drift_radius_divisor) {
    intent.velocity = Limited(leg.goal_velocity, leg.speed_mps);
    if (!situation.agility.must_turn() &&
        kCourse.weak_side_ratio * situation.agility.cornering_mps2 <
            situation.agility.braking_mps2) {
      const Vec3 course = (situation.forecast.settled_velocity - leg.goal_velocity).normalized();
      intent.attitude.facing =
          course.dot(Nose(situation.motion().world_from_body)) < 0 ? -course : course;
    }
  }
  if (situation.agility.must_turn()) TurnAndBurn(situation, leg, to_goal, intent);
  return intent;
}

}  // namespace sortie::pilot::thruster
