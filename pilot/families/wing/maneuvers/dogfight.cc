#include "pilot/families/wing/maneuvers/dogfight.h"

#include "pilot/families/wing/guidance/airway.h"
#include "pilot/families/wing/guidance/guidance.h"

namespace sortie::pilot::wing {
namespace {

constexpr float kEasing = Radians(15);
constexpr float kHighM = 5000;  // More room than any manoeuvre needs.

// Whether it points at the pilot, or is turning to.
bool Opposes(const Ship& enemy, const Vec3& to_pilot) {
  const Vec3 ahead = UnitOr(enemy.motion.velocity, to_pilot);
  return ahead.dot(to_pilot) > std::cos(kThreatCone) ||
         enemy.acceleration.dot(UnitOr(Across(to_pilot, ahead), Vec3::Zero())) > kG;
}

}  // namespace

float FightingLoad(const Situation& situation) {
  const float share = situation.doctrine.airmanship().pull_share();
  return share >= 1
             ? situation.envelope.max_g
             : std::max(share * situation.envelope.MaxLoad(situation.path().speed_mps), 1.2F);
}

Dogfight::Dogfight(const Situation& known, const Ship& enemy, DogfightMemory& own_memory,
                   float own_reach_m)
    : Dogfight(known, enemy, own_memory, own_reach_m, 0, RoomBelow(known, kHighM),
               FindThreat(known, known.path().ahead)) {}

Dogfight::Dogfight(const Situation& known, const Ship& enemy, DogfightMemory& own_memory,
                   float own_reach_m, float ahead_s, float own_room_m,
                   const std::optional<Threat>& own_threat)
    : situation(known),
      target(enemy),
      memory(own_memory),
      now_s(known.now_s() + ahead_s),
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
      known.air.rates.x() * std::min(Since(std::exchange(memory.decided_at_s, now_s)), 1.0F);
}

void Dogfight::Start(const Maneuver& maneuver, const Style& style, DogfightMemory& into) const {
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

Intent Dogfight::Fly() {
  Intent intent = memory.maneuver->Fly(*this);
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

Intent Dogfight::PullAt(float bank) const {
  return {.way = Intent::Lift{path.level_top() * std::cos(bank) +
                              path.level_right() * (memory.style.side * std::sin(bank))},
          .max_load = load};
}

Intent Dogfight::Turn(float climb, float turn_load, float min_speed_mps) const {
  if (memory.style.tilt)
    return {.way = Intent::Lift{memory.axis.cross(path.ahead)}, .max_load = turn_load};
  // It eases on to the climb, so that most of the lift goes on turning.
  climb = path.climb() + std::clamp(climb - path.climb(), -kEasing, kEasing);
  return {.way =
              Intent::Course{

                  .climb = climb < 0 ? std::max(climb, -std::atan2(std::max(room_m, 0.0F),
                                                                   6 * path.speed_mps))
                                     : climb,
                  .turn = memory.style.side,
                  .min_speed_mps = min_speed_mps},
          .max_load = turn_load};
}

}  // namespace sortie::pilot::wing
