#include "pilot/families/wing/maneuvers/dogfight.h"

#include "pilot/families/wing/guidance/airway.h"
#include "pilot/families/wing/guidance/guidance.h"

namespace sortie::pilot::wing {
namespace {

struct DogfightTuning {
  // It looks this far down for the ground. It must be more than any manoeuvre needs.
  float most_room_m = 5000;
  // In g, however slow or unskilled it is. At 1 it could not turn level.
  float least_load = 1.2F;

  // It is running in while it closes with the target this near to its path. It has overshot if the
  // target is beyond the second angle within that time. Looser, and every turn counts as one.
  float run_in_off_nose = Radians(45);
  float overshot_off_nose = Radians(70);
  float overshot_within_s = 3;
  // A smaller change in the angle to the target counts as none. Larger, and it sees a stalemate in
  // a turn that it is winning.
  float stalemate_angle = Radians(20);
  // It is tailed by a threat within so many of that one's reaches, and this angle of its tail.
  // Larger, and it defends when it could attack; smaller, and it is hit first.
  float tailed_reaches = 1.2F;
  float tailed_off_tail = Radians(70);
  // It may drop a manoeuvre for a threat within so many reaches. More, and it flips its plan in
  // every pass.
  float danger_reaches = 1.6F;
  // Hits on its target count as progress once they have taken this share of its health.
  float telling_hit = 0.3F;
  // The air brakes go out over this multiple of the speed that it wants. Less works them against
  // the engine.
  float air_brake_speed = 1.15F;

  // A split S gains this much speed, and takes so many turn radii of height. Lower, and it starts
  // one too near the ground.
  float split_speed_ratio = 1.15F;
  float split_depth_radii = 2.4F;
  // A turn asks for a climb within this of its present one. More, and lift goes on pitching
  // instead.
  float max_climb_change = Radians(15);
  // A diving turn keeps the ground this far off. Shorter, and avoidance has to pull it out.
  float ground_time_s = 6;
};
constexpr DogfightTuning kDogfight;

// Whether it points at the pilot, or is turning to.
bool Opposes(const Ship& enemy, const Vec3& to_pilot) {
  const Vec3 ahead = UnitOr(enemy.motion.velocity, to_pilot);
  return ahead.dot(to_pilot) > std::cos(kThreatCone) ||
         enemy.acceleration.dot(UnitOr(Across(to_pilot, ahead), Vec3::Zero())) > kG;
}

}  // namespace

float FightingLoad(const Situation& situation) {
  const float share = situation.doctrine.airmanship().pull_share();
  return std::min(share >= 1
                      ? situation.envelope.max_g
                      : std::max(share * situation.envelope.MaxLoad(situation.path().speed_mps),
                                 kDogfight.least_load),
                  ToleranceOf(situation.doctrine).MostLoad(situation.strain));
}

float BestTurnSpeed(const Situation& situation) {
  return BestTurnSpeed({.envelope = situation.envelope,
                        .tolerance = ToleranceOf(situation.doctrine),
                        .pull_share = situation.doctrine.airmanship().pull_share()},
                       situation.strain);
}

Dogfight::Dogfight(const Dogfight& fight, DogfightMemory& trial) : Duel(fight), memory(trial) {}

Dogfight::Dogfight(const Situation& known, const Ship& enemy, DogfightMemory& own_memory,
                   float own_reach_m)
    : Duel(known, enemy, own_reach_m), memory(own_memory) {
  // A new target is given the benefit of the doubt.
  if (Opposes(enemy, -to_target) || memory.opposed_at_s == kNever) memory.opposed_at_s = now_s;
  // There is no stalemate before the two have met.
  if (memory.weighed_at_s == kNever ||
      enemy.health < memory.target_health - kDogfight.telling_hit) {
    memory.target_health = enemy.health;
    memory.hit_at_s = now_s;
  }
  if (threat && threat->ship->handle == enemy.handle)
    memory.fired_from_m = std::max(memory.fired_from_m, threat->reach_m);
  if (!threat) {
    memory.threat_since_s = now_s;
  } else if (Since(memory.threat_since_s) < known.doctrine.alertness().reaction_s()) {
    threat.reset();
  }
  if (range_m < near_m && off_nose < kDogfight.run_in_off_nose && closure_mps > 0) {
    memory.ran_in_at_s = now_s;
    memory.run_aspect = aspect;
  }
  if (std::abs(off_nose - memory.angle) > kDogfight.stalemate_angle ||
      memory.angle_at_s == kNever) {
    memory.angle = off_nose;
    memory.angle_at_s = now_s;
  }
  memory.turned += TurnTo(std::exchange(memory.last_heading, path.heading()), path.heading());
  memory.rolled +=
      known.air.rates.x() * std::min(Since(std::exchange(memory.decided_at_s, now_s)), 1.0F);
}

Duel::Duel(const Situation& known, const Ship& enemy, float own_reach_m)
    : situation(known),
      target(enemy),
      now_s(known.now_s()),
      path(known.path()),
      envelope(known.envelope),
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
      room_m(RoomBelow(known, kDogfight.most_room_m)),
      threat(FindThreat(known, path.ahead)) {}

void Dogfight::Start(const Maneuver& maneuver, const Style& style) {
  memory.maneuver = &maneuver;
  memory.since_s = now_s;
  memory.heading = path.heading();
  memory.ahead = path.ahead;
  memory.axis = path.right();
  memory.speed_mps = path.speed_mps;
  memory.tilted = memory.turned = memory.rolled = 0;
  memory.style = style;
  memory.phase = 0;
}

Intent Dogfight::Fly() {
  Intent intent = memory.maneuver->Fly(*this);
  const Style& style = memory.style;
  intent.tilt += style.tilt;
  if (style.pull < 1) {
    intent.max_load =
        std::max(style.pull * std::min(intent.max_load, envelope.MaxLoad(path.speed_mps)),
                 kDogfight.least_load);
  }
  if (style.speed_mps < kFar) intent.speed_mps = style.speed_mps;
  intent.air_brakes = path.speed_mps > kDogfight.air_brake_speed * intent.speed_mps;
  return intent;
}

bool Dogfight::HasOvershot() const {
  return Since(memory.ran_in_at_s) < kDogfight.overshot_within_s &&
         off_nose > kDogfight.overshot_off_nose;
}

bool Dogfight::IsTailed() const {
  return threat && threat->range_m < kDogfight.tailed_reaches * threat->reach_m &&
         threat->off_tail < kDogfight.tailed_off_tail;
}

bool Dogfight::IsInDanger() const {
  return threat && threat->range_m < kDogfight.danger_reaches * threat->reach_m;
}

float Dogfight::SplitDepth() const {
  const float speed_mps =
      std::max(kDogfight.split_speed_ratio * path.speed_mps, envelope.corner_mps());
  return kDogfight.split_depth_radii *
         TurnRadius(speed_mps, envelope.max_g * situation.doctrine.airmanship().pull_share());
}

Intent Dogfight::PullAt(float bank) const {
  return {.way = Intent::Bank{memory.style.side * bank}, .max_load = load};
}

Intent Dogfight::Turn(float climb, float turn_load, float min_speed_mps) const {
  // It eases on to the climb, so that most of the lift goes on turning.
  climb = path.climb() +
          std::clamp(climb - path.climb(), -kDogfight.max_climb_change, kDogfight.max_climb_change);
  if (climb < 0)
    climb = std::max(climb,
                     -std::atan2(std::max(room_m, 0.0F), kDogfight.ground_time_s * path.speed_mps));
  return {
      .way =
          Intent::Course{.climb = climb, .turn = memory.style.side, .min_speed_mps = min_speed_mps},
      .max_load = turn_load};
}

}  // namespace sortie::pilot::wing
