#include "pilot/families/wing/maneuvers/dogfight.h"

#include "pilot/families/wing/guidance/airway.h"
#include "pilot/families/wing/guidance/guidance.h"
#include "pilot/squad/squad.h"

namespace sortie::pilot {
namespace {

constexpr float kThreatCone = Radians(25);
constexpr float kThreatRanges = 3.5F;
constexpr float kEasing = Radians(15);
constexpr float kHighM = 5000;  // More room than any manoeuvre needs.

// Whether it points at the pilot, or is turning to.
bool Opposes(const Ship& enemy, const Vec3& to_pilot) {
  const Vec3 ahead = UnitOr(enemy.motion.velocity, to_pilot);
  return ahead.dot(to_pilot) > std::cos(kThreatCone) ||
         enemy.acceleration.dot(UnitOr(Across(to_pilot, ahead), Vec3::Zero())) > kG;
}

}  // namespace

float RoundSpeed(const Vehicle& vehicle) {
  const auto gun = std::ranges::find(vehicle.mounts, v1::Weapon::kGun, &Mount::kind);
  return gun != vehicle.mounts.end() ? gun->round_mps : kFar;
}

float HittingRange(const Situation& situation, const Vehicle& vehicle) {
  return std::min(vehicle.weapon_range_m,
                  situation.doctrine.airmanship().longest_shot_s() * RoundSpeed(vehicle));
}

std::optional<Threat> ThreatFrom(const Situation& situation, const Ship& enemy) {
  const Vec3 line = Between(situation.position(), situation.PositionOf(enemy));
  const Vec3 direction = UnitOr(line, Vec3::UnitX());
  const Vec3 nose = Nose(enemy.motion.world_from_body);
  // One that is firing has shown that it trusts its aim from there.
  const float reach_m = std::max(HittingRange(situation, *enemy.vehicle),
                                 Threatens(situation.scene, enemy, situation.self.handle)
                                     ? std::min(line.norm(), enemy.vehicle->weapon_range_m)
                                     : 0);
  if (enemy.remembered || -nose.dot(direction) < std::cos(kThreatCone) ||
      line.norm() >= kThreatRanges * reach_m)
    return std::nullopt;
  return Threat{&enemy,
                direction,
                line.norm(),
                reach_m,
                AngleBetween(nose, -line),
                AngleBetween(situation.path().ahead, -line)};
}

std::optional<Threat> FindThreat(const Situation& situation) {
  // One that comes from ahead is soon past, and counts as three times as far as one that follows.
  const auto remoteness = [](const Threat& threat) {
    return threat.range_m / threat.reach_m * (2 - std::cos(threat.off_tail));
  };
  std::optional<Threat> worst;
  for (const ShipHandle handle : situation.Enemies(kFar, 6, Realm::kAir)) {
    const Ship* enemy = situation.Known(handle);
    const auto threat = enemy != nullptr ? ThreatFrom(situation, *enemy) : std::nullopt;
    if (threat && (!worst || remoteness(*threat) < remoteness(*worst))) worst = threat;
  }
  return worst;
}

float FightingLoad(const Situation& situation) {
  const float share = situation.doctrine.airmanship().pull_share();
  return share >= 1
             ? situation.envelope().max_g
             : std::max(share * situation.envelope().MaxLoad(situation.path().speed_mps), 1.2F);
}

Dogfight::Dogfight(const Situation& known, const Ship& enemy, DogfightMemory& own_memory,
                   float own_reach_m)
    : Dogfight(known, enemy, own_memory, own_reach_m, 0, RoomBelow(known, kHighM),
               FindThreat(known)) {}

Dogfight::Dogfight(const Situation& known, const Ship& enemy, DogfightMemory& own_memory,
                   float own_reach_m, float ahead_s, float own_room_m,
                   const std::optional<Threat>& own_threat)
    : situation(known),
      target(enemy),
      memory(own_memory),
      now_s(known.now_s() + ahead_s),
      path(known.path()),
      envelope(known.envelope()),
      reach_m(own_reach_m),
      near_m(std::max(reach_m, 2 * envelope.best_turn_mps / known.vehicle().turn_rate)),
      load(FightingLoad(known)),
      to_target(UnitOr(Between(known.position(), known.PositionOf(enemy)), path.ahead)),
      range_m(Distance(known.position(), known.PositionOf(enemy))),
      height_m(to_target.z() * range_m),
      off_nose(AngleBetween(path.ahead, to_target)),
      bearing(TurnTo(path.heading(), UnitOr(Flat(to_target), path.heading()))),
      aspect(AngleBetween(enemy.motion.velocity, to_target)),
      closure_mps((known.motion().velocity - enemy.motion.velocity).dot(to_target)),
      room_m(own_room_m),
      threat(own_threat) {
  if (Opposes(enemy, -to_target)) memory.opposed_at_s = now_s;
  if (!threat) {
    memory.threat_since_s = now_s;
  } else if (Since(memory.threat_since_s) < known.doctrine.alertness().reaction_s()) {
    threat.reset();
  }
  if (range_m < near_m && off_nose < Radians(45) && closure_mps > 0) {
    memory.ran_in_at_s = now_s;
    memory.run_aspect = aspect;
  }
  if (std::abs(off_nose - memory.angle) > Radians(20) || memory.angle_at_s == kNever) {
    memory.angle = off_nose;
    memory.angle_at_s = now_s;
  }
  memory.turned += TurnTo(std::exchange(memory.last_heading, path.heading()), path.heading());
  memory.rolled +=
      known.aloft->air.rates.x() * std::min(Since(std::exchange(memory.decided_at_s, now_s)), 1.0F);
}

void Dogfight::Start(const AirManeuver& maneuver, const Style& style, DogfightMemory& into) const {
  into.maneuver = &maneuver;
  into.since_s = now_s;
  into.heading = path.heading();
  into.speed_mps = path.speed_mps;
  into.turned = into.rolled = 0;
  into.style = style;
  const float tilt = style.tilt.value_or(0);
  into.axis = path.right() * std::cos(tilt) - path.top * std::sin(tilt);
  into.phase = 0;
}

FlightIntent Dogfight::Fly() {
  FlightIntent intent = memory.maneuver->Fly(*this);
  if (memory.style.idles) intent.speed_mps = 0;
  return intent;
}

bool Dogfight::HasOvershot() const {
  return Since(memory.ran_in_at_s) < 3 && off_nose > Radians(70);
}

bool Dogfight::IsTailed() const {
  return threat && threat->range_m < 1.2F * threat->reach_m && threat->off_tail < Radians(70);
}

float Dogfight::SplitDepth() const {
  const float speed_mps = std::max(1.15F * path.speed_mps, envelope.corner_mps());
  return 2.4F *
         TurnRadius(speed_mps, envelope.max_g * situation.doctrine.airmanship().pull_share());
}

FlightIntent Dogfight::PullAt(float bank) const {
  return {.way = FlightIntent::Lift{path.level_top() * std::cos(bank) +
                                    path.level_right() * (memory.style.side * std::sin(bank))},
          .max_load = load};
}

FlightIntent Dogfight::Turn(float climb, float turn_load, float min_speed_mps) const {
  if (memory.style.tilt)
    return {.way = FlightIntent::Lift{memory.axis.cross(path.ahead)}, .max_load = turn_load};
  // It eases on to the climb, so that most of the lift goes on turning.
  climb = path.climb() + std::clamp(climb - path.climb(), -kEasing, kEasing);
  return {.way =
              FlightIntent::Course{

                  .climb = climb < 0 ? std::max(climb, -std::atan2(std::max(room_m, 0.0F),
                                                                   6 * path.speed_mps))
                                     : climb,
                  .turn = memory.style.side,
                  .min_speed_mps = min_speed_mps},
          .max_load = turn_load};
}

}  // namespace sortie::pilot
