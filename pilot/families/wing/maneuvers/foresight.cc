#include "pilot/families/wing/maneuvers/foresight.h"

#include "pilot/families/wing/avoidance/traffic.h"
#include "pilot/families/wing/guidance/guidance.h"

namespace sortie::pilot::wing {
namespace {

struct ForesightTuning {
  // The target is taken to fight back if it did so this recently. Shorter, and a lull makes it look
  // harmless.
  float opposes_for_s = 20;
  // After longer without a look, it takes the enemy to be at full power.
  float longest_look_s = 3;
  // A fighter with no fixed gun must still get behind its target, so it is flown as if it had this.
  float stand_in_mps = 1000;
  float stand_in_reach_m = 700;
};
constexpr ForesightTuning kForesight;

void Arm(const Vehicle& vehicle, Performance& can) {
  const auto gun = std::ranges::find_if(
      vehicle.mounts, [](const Mount& mount) { return mount.has_trigger() && !mount.is_turret; });
  const bool has_gun = gun != vehicle.mounts.end();
  can.round_mps = has_gun ? std::min(gun->round_mps, 1e5F) : kForesight.stand_in_mps;
  can.reach_m = std::min(can.reach_m, has_gun ? gun->range_m : kForesight.stand_in_reach_m);
  can.standoff_m = std::min(can.standoff_m, can.reach_m);
  can.rounds_inherit = !has_gun || gun->inherits_velocity;
  can.kills_per_s = Engagements::kKillsPerS;
}

// The enemy is taken to be as good as the pilot's own aircraft, but for what its type is known for.
Envelope GuessEnvelope(const Dogfight& fight) {
  const v1::FixedWing& own = fight.situation.vehicle().sheet.fixed_wing();
  const v1::FixedWing& its = fight.target.vehicle->sheet.fixed_wing();
  Envelope envelope = fight.envelope;
  envelope.sheet_stall_mps *= its.stall_speed_mps() / own.stall_speed_mps();
  envelope.max_speed_mps *= its.max_speed_mps() / own.max_speed_mps();
  envelope.max_g = std::max(envelope.max_g * its.max_g() / own.max_g(), 1.5F);
  if (fight.target.vehicle != fight.situation.self.vehicle) envelope.most_rolling_lift = 0;
  return envelope;
}

Fighters FightersOf(const Vec3& position, const AirData& air, float load, float power) {
  return {.position = WideVec3::All(position),
          .ahead = WideVec3::All(air.path.ahead),
          .top = WideVec3::All(air.path.top),
          .speed_mps = All(air.path.speed_mps),
          .load = All(load),
          .roll_rate = All(air.rates.x()),
          .power = All(power)};
}

// The share of full power that gives this push along the path, in g.
float PowerOf(const Envelope& envelope, float speed_mps, float load, float push) {
  return std::clamp(
      (push + envelope.Drag(speed_mps, load)) / std::max(envelope.Thrust(speed_mps), 1e-3F), 0.0F,
      1.0F);
}

}  // namespace

Matchup MatchupOf(const Dogfight& fight) {
  const Situation& situation = fight.situation;
  const Vehicle& its_type = *fight.target.vehicle;
  Matchup matchup{.own = {.envelope = fight.envelope,
                          .tolerance = ToleranceOf(situation.doctrine),
                          .pull_share = situation.doctrine.airmanship().pull_share(),
                          .reach_m = std::max(fight.reach_m, 1.0F),
                          .standoff_m = situation.doctrine.tactics().standoff() * fight.reach_m,
                          .dodge_s = DodgeTime(situation,
                                               situation.vehicle().radius_m + its_type.radius_m +
                                                   situation.doctrine.airmanship().separation_m(),
                                               /*rolls=*/false)},
                  .enemy = {.envelope = GuessEnvelope(fight),
                            .reach_m = std::max({HittingRange(situation, its_type),
                                                 fight.memory.fired_from_m, 1.0F})},
                  .gravity_mps2 = situation.scene.gravity.norm()};
  matchup.enemy.standoff_m = situation.doctrine.tactics().standoff() * matchup.enemy.reach_m;
  matchup.enemy = Respected(matchup.enemy);
  Arm(situation.vehicle(), matchup.own);
  Arm(its_type, matchup.enemy);
  if (!its_type.is_fighter() || fight.Since(fight.memory.opposed_at_s) > kForesight.opposes_for_s)
    matchup.opposes = 0;
  if (!its_type.is_fighter()) matchup.enemy.kills_per_s = 0;
  return matchup;
}

Engagements EngagementOf(const Dogfight& fight, const Matchup& matchup) {
  const Situation& situation = fight.situation;
  const AirData& air = situation.air;
  const AirData its_air(fight.target, situation.scene.air);
  const Vec3 its_force = (fight.target.acceleration - situation.scene.gravity) / kG;
  const float its_load = its_force.dot(its_air.path.top);
  const Vec3 here(0, 0, fight.room_m);
  // Its smoothed acceleration trails a hard turn, and so says nothing of its push. Its energy does.
  const float its_mps = its_air.path.speed_mps;
  const DogfightMemory::Look look{
      fight.target.motion.position.z() * matchup.gravity_mps2 + Square(its_mps) / 2, its_load};
  const DogfightMemory::Look before = std::exchange(fight.memory.look, look);
  const float since_s = fight.Since(fight.memory.weighed_at_s);
  const float its_power =
      since_s > kForesight.longest_look_s || since_s <= 0
          ? 1
          : PowerOf(matchup.enemy.envelope, its_mps,
                    std::hypot(before.load, its_load) / std::numbers::sqrt2_v<float>,
                    static_cast<float>(look.energy - before.energy) / (kG * its_mps * since_s));
  Engagements now{
      .own = FightersOf(here, air, air.load,
                        PowerOf(fight.envelope, air.path.speed_mps, air.load - air.rolling_load,
                                air.push + fight.envelope.rolling_drag * air.rolling_load)),
      .enemy = FightersOf(here + fight.to_target * fight.range_m, its_air, its_load, its_power)};
  now.own.rolling_load = All(air.rolling_load);
  now.enemy.rolling_load = now.enemy.RollingLoad(matchup.enemy.envelope);
  now.own.strain = All(situation.strain);
  now.own.health = All(std::max(situation.self.health, 1e-3F));
  now.enemy.health = All(std::max(fight.target.health, 1e-3F));
  return now;
}

Steering SteeringOf(const Intent& intent, const Style& style, const Dogfight& fight) {
  const Path& path = fight.path;
  Steering steering{
      .tilt = intent.tilt, .max_load = intent.max_load, .speed_mps = intent.speed_mps};
  // The limits of the wing and of the pilot change as it goes, and the rollout has its own.
  if (intent.max_load >= fight.load) steering.max_load = kFar;
  if (intent.snap != 0) {
    steering.way = Steering::kRolling;
    steering.side = intent.snap;
  } else if (const auto* course = std::get_if<Intent::Course>(&intent.way)) {
    const float climb =
        std::min(course->climb,
                 SteepestClimb(course->min_speed_mps, path.speed_mps, fight.situation.air.load,
                               fight.envelope, fight.situation.scene.gravity));
    steering.way = course->turn != 0 ? Steering::kTurning : Steering::kTowards;
    steering.side = course->turn;
    steering.angle = climb;
    steering.direction = course->heading * std::cos(climb) + Vec3::UnitZ() * std::sin(climb);
  } else if (const auto* towards = std::get_if<Intent::Towards>(&intent.way)) {
    steering.way = Steering::kTowards;
    steering.direction = towards->direction;
  } else if (const auto* lift = std::get_if<Intent::Lift>(&intent.way)) {
    steering.way = Steering::kAround;
    steering.direction = UnitOr(path.ahead.cross(lift->direction), path.right());
  } else if (const auto* bank = std::get_if<Intent::Bank>(&intent.way)) {
    steering.way = Steering::kBanked;
    steering.angle = bank->angle;
  } else {
    steering.follows = intent.tilt == 0 && style.speed_mps == kFar;
    // The rollout matches speed for itself.
    steering.speed_mps = style.speed_mps;
  }
  return steering;
}

}  // namespace sortie::pilot::wing
