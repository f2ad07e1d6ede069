#include "pilot/families/thruster/guidance/course.h"

#include "pilot/families/thruster/guidance/turn_and_burn.h"

namespace sortie::pilot::thruster {
namespace {

// The most that the bearing of a goal may swing while sideways drift is taken off.
constexpr float kOrbitRad = 0.5F;
constexpr int kTerrainSamples = 24;
constexpr float kTerrainLookAheadS = 12;
constexpr float kTerrainRoomRadii = 3;

// Raises `to_goal` until it clears the terrain ahead.
Vec3 OverTerrain(const Situation& situation, const Leg& leg, const Vec3& to_goal) {
  const LevelView level = situation.level();
  const float ground_distance_m = Flat(to_goal).norm();
  if (!level.has(Solid::kTerrain) || ground_distance_m < 1e-3F) return to_goal;
  const Vec3 heading = Flat(to_goal) / ground_distance_m;
  const float look_m = std::min(ground_distance_m, kTerrainLookAheadS * leg.speed_mps);
  const float wanted_room_m = kTerrainRoomRadii * situation.vehicle().radius_m;
  const double goal_height_m = std::max(0.0, leg.goal.z() - level.GroundHeight(leg.goal));
  float slope = to_goal.z() / ground_distance_m;
  for (int i = 1; i < kTerrainSamples; ++i) {
    const float out_m = look_m * Square(static_cast<float>(i) / kTerrainSamples);
    const double room_m =
        std::min<double>(wanted_room_m, goal_height_m + (ground_distance_m - out_m) / 3);
    const double climb_m = level.GroundHeight(Moved(situation.position(), heading * out_m)) +
                           room_m - situation.position().z();
    // Room that is lacking right here is regained gradually.
    const float over_m = climb_m > 0 ? std::max(out_m, 2 * wanted_room_m) : out_m;
    slope = std::max(slope, static_cast<float>(climb_m) / over_m);
  }
  return (heading + slope * Vec3::UnitZ()).normalized() * to_goal.norm();
}

}  // namespace

float SpeedToStopIn(const Situation& situation, const Vec3& direction, float distance_m) {
  const Agility& agility = situation.agility;
  const Mat3 world_from_body = situation.motion().world_from_body.toRotationMatrix();
  const float decel_mps2 =
      situation.doctrine.flying().thrust_share() *
      (agility.must_turn() ? agility.braking_mps2
                           : std::min(agility.braking_mps2,
                                      agility.AccelerationAlong(-direction, world_from_body)));
  const float settle_s =
      agility.travel_lag_s + 2 * (agility.travel_response_s + situation.think_interval_s());
  return std::min(agility.SpeedToSlowIn(distance_m, 0, decel_mps2), distance_m / settle_s);
}

Vec3 TravelFacing(const Situation& situation, const Vec3& direction) {
  if (situation.plane || situation.agility.must_turn() || situation.scene.gravity.isZero())
    return direction;
  // Where there is a down, a hover craft climbs on its thrusters with the nose only half raised.
  const float levelness = Flat(direction).norm();
  const Vec3 heading =
      levelness > 0.2F ? Vec3(Flat(direction) / levelness) : situation.LevelHeading();
  return (heading + Vec3::UnitZ() * direction.z() * levelness * 0.6F).normalized();
}

Intent FlyAlong(const Situation& situation, const Goal::Velocity& goal) {
  constexpr float kLookS = 2;
  constexpr float kStandingShare = 0.02F;  // Of cruise speed.
  const Vehicle& vehicle = situation.vehicle();
  const Vec3 velocity = Limited(situation.Confined(goal.velocity), vehicle.top_speed_mps);
  Vec3 facing = situation.LevelHeading();
  if (goal.facing) {
    facing = *goal.facing;
  } else if (const Ship* mark = situation.Known(goal.aim_at)) {
    facing = UnitOr(Between(situation.position(), situation.PositionOf(*mark)), facing);
  } else if (velocity.norm() > kStandingShare * vehicle.cruise_mps) {
    facing = TravelFacing(situation, velocity.normalized());
  }
  return {.velocity = velocity,
          .reach_m = kLookS * velocity.norm(),
          .attitude = {.facing = facing},
          .aim_at = goal.aim_at,
          .dwelling = true};
}

Intent FlyDirect(const Situation& situation, const Leg& leg) {
  const Vec3 to_goal =
      OverTerrain(situation, leg, situation.Confined(Between(situation.position(), leg.goal)));
  const float distance_m = to_goal.norm();
  const Vec3 direction = UnitOr(to_goal, situation.LevelHeading());

  float speed_mps = leg.speed_mps;
  if (leg.stop && situation.agility.reverses)
    speed_mps = std::min(speed_mps, SpeedToStopIn(situation, direction, distance_m));
  // Sideways drift has to be gone before the goal is reached, or the ship would circle it.
  const float drift_mps =
      Across(situation.forecast.settled_velocity - leg.goal_velocity, direction).norm();
  const float drift_s = drift_mps / situation.agility.cornering_mps2;
  speed_mps = std::min(speed_mps, distance_m / (1.5F * drift_s + 1e-3F));

  Intent intent;
  intent.velocity = Limited(leg.goal_velocity + direction * speed_mps, leg.speed_mps);
  intent.reach_m = distance_m;
  intent.stops = leg.stop && leg.goal_velocity.isZero();
  const bool there =
      leg.stop && distance_m < std::max(leg.radius_m, 2 * situation.vehicle().radius_m);
  intent.attitude.facing = there ? situation.LevelHeading() : TravelFacing(situation, direction);
  intent.dwelling = there;
  // Steering at the goal with too much drift only holds the ship in orbit. It stops first, with the
  // nose kept where the brakes are strongest.
  if (drift_mps * drift_s / 2 > kOrbitRad * distance_m + situation.vehicle().radius_m / 10) {
    intent.velocity = Limited(leg.goal_velocity, leg.speed_mps);
    if (!situation.agility.must_turn() &&
        2 * situation.agility.cornering_mps2 < situation.agility.braking_mps2) {
      const Vec3 course = (situation.forecast.settled_velocity - leg.goal_velocity).normalized();
      intent.attitude.facing =
          course.dot(Nose(situation.motion().world_from_body)) < 0 ? -course : course;
    }
  }
  if (situation.agility.must_turn()) TurnAndBurn(situation, leg, to_goal, intent);
  return intent;
}

}  // namespace sortie::pilot::thruster
