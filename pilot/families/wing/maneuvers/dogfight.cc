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
  return share >= 1 ? situation.envelope.max_g
                    : std::max(share * situation.envelope.MaxLoad(situation.path().speed_mps),
                               kDogfight.least_load);
}

Dogfight::Dogfight(const Situation& known, const Ship& enemy, DogfightMemory& own_memory,
                   float own_reach_m)
    : Dogfight(known, enemy, own_memory, own_reach_m, 0, RoomBelow(known, kDogfight.most_room_m),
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
  return Since(memory.ran_in_at_s) < kDogfight.overshot_within_s &&
         off_nose > kDogfight.overshot_off_nose;
}

bool Dogfight::IsTailed() const {
  return threat && threat->range_m < kDogfight.tailed_reaches * threat->reach_m &&
         threat->off_tail < kDogfight.tailed_off_tail;
}

float Dogfight::SplitDepth() const {
  const float speed_mps =
      std::max(kDogfight.split_speed_ratio * path.speed_mps, envelope.corner_mps());
  return kDogfight.split_depth_radii *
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
