#include "pilot/maneuver/air/dogfight.h"

#include "pilot/navigate/air/airway.h"
#include "pilot/navigate/air/guidance.h"

namespace sortie::pilot {
namespace {

constexpr float kThreatCone = Radians(25);
constexpr float kThreatRanges = 2.5F;
constexpr float kHighM = 5000;  // More room than any manoeuvre needs.

}  // namespace

std::optional<Threat> FindThreat(const Situation& situation) {
  std::optional<Threat> worst;
  for (const ShipHandle handle : situation.Enemies(kFar, 4)) {
    const Ship* enemy = situation.Known(handle);
    if (enemy == nullptr || enemy->remembered || !enemy->vehicle->armed()) continue;
    const Vec3 line = Between(situation.self.motion.position, enemy->motion.position);
    const Threat threat{enemy, UnitOr(line, Vec3::UnitX()), line.norm(), enemy->vehicle->weapon_range_m,
                        AngleBetween(Nose(enemy->motion.world_from_body), -line),
                        AngleBetween(situation.path().ahead, -line)};
    if (threat.off_aim < kThreatCone && threat.range_m < kThreatRanges * threat.reach_m &&
        (!worst || threat.range_m < worst->range_m))
      worst = threat;
  }
  return worst;
}

float FightingLoad(const Situation& situation) {
  const float share = situation.doctrine.airmanship().pull_share();
  return share >= 1 ? situation.envelope().max_g
                    : std::max(share * situation.envelope().MaxLoad(situation.path().speed_mps), 1.2F);
}

Dogfight::Dogfight(const Situation& known, const Ship& enemy, DogfightMemory& own_memory,
                   float own_reach_m, Random& own_random)
    : situation(known),
      target(enemy),
      memory(own_memory),
      random(own_random),
      path(known.path()),
      envelope(known.envelope()),
      reach_m(own_reach_m),
      load(FightingLoad(known)),
      to_target(UnitOr(Between(known.position(), known.PositionOf(enemy)), path.ahead)),
      range_m(Distance(known.position(), known.PositionOf(enemy))),
      height_m(to_target.z() * range_m),
      off_nose(AngleBetween(path.ahead, to_target)),
      bearing(TurnTo(path.heading(), UnitOr(Flat(to_target), path.heading()))),
      aspect(AngleBetween(enemy.motion.velocity, to_target)),
      closure_mps((known.motion().velocity - enemy.motion.velocity).dot(to_target)),
      room_m(RoomBelow(known, kHighM)),
      threat(FindThreat(known)) {
  const double now_s = known.now_s();
  if (!threat) {
    memory.threat_since_s = now_s;
  } else if (known.Since(memory.threat_since_s) < known.doctrine.alertness().reaction_s()) {
    threat.reset();
  }
  if (range_m < reach_m && off_nose < Radians(45) && closure_mps > 0) {
    memory.ran_in_at_s = now_s;
    memory.run_aspect = aspect;
  }
  if (std::abs(off_nose - memory.angle) > Radians(15) || memory.angle_at_s == kNever) {
    memory.angle = off_nose;
    memory.angle_at_s = now_s;
  }
  memory.turned += TurnTo(std::exchange(memory.last_heading, path.heading()), path.heading());
  memory.rolled += known.aloft->air.rates.x() * std::min(known.Since(std::exchange(memory.decided_at_s, now_s)), 1.0F);
}

bool Dogfight::HasOvershot() const {
  return situation.Since(memory.ran_in_at_s) < 3 && memory.ran_in_at_s >= memory.since_s - 3 &&
         off_nose > Radians(70);
}

bool Dogfight::IsTailed() const {
  return threat && threat->range_m < threat->reach_m && threat->off_tail < Radians(70);
}

float Dogfight::SplitDepth() const {
  const float speed_mps = std::max(1.15F * path.speed_mps, envelope.corner_mps());
  return 2.4F * TurnRadius(speed_mps, envelope.max_g * situation.doctrine.airmanship().pull_share());
}

FlightIntent Dogfight::Turn(float climb, float turn_load, float min_speed_mps) const {
  // With the target far round, it goes on the way that it is banked.
  const bool banked = std::abs(path.bank()) > Radians(30);
  const float side = std::abs(bearing) > Radians(150) && banked ? Sign(path.bank()) : Sign(bearing);
  return {.way = FlightIntent::Course{
              .heading = UnitOr(Flat(to_target), path.heading()),
              .climb = climb < 0 ? std::max(climb, -std::atan2(std::max(room_m, 0.0F), 6 * path.speed_mps)) : climb,
              .turn = std::abs(bearing) > Radians(30) ? side : 0,
              .min_speed_mps = min_speed_mps},
          .max_load = turn_load};
}

}  // namespace sortie::pilot
