#include "pilot/families/wing/maneuvers/evasion.h"

#include "pilot/families/wing/guidance/airway.h"
#include "pilot/families/wing/guidance/formation.h"
#include "pilot/families/wing/maneuvers/dogfight.h"

namespace sortie::pilot::wing {
namespace {

constexpr float kEvasionRoomM = 600;
constexpr float kEvasionDive = Radians(20);
constexpr float kWeaveSwing = Radians(25);
constexpr float kWeaveLoad = 3;
constexpr float kSpiralLoad = 1.3F;
constexpr float kStraightS = 8;  // So near to its goal, it flies straight.

// A wingman does not run away from its leader.
float KeepPace(const Situation& situation, const Intent::Station& station) {
  const Ship* leader = situation.Known(station.leader);
  return leader != nullptr ? KeepStationOn(situation, *leader, station.place).speed_mps : kFar;
}

}  // namespace

// A dive gains distance only while the enemy has yet to open fire.
void Evasion::ConsiderDiving(const Situation& situation, bool is_new) {
  const std::optional<Threat> threat = FindThreat(situation, situation.path().ahead);
  const float room_m = RoomBelow(situation, kEvasionRoomM);
  const bool fast = situation.path().speed_mps > 0.88F * situation.envelope.max_speed_mps;
  diving_ = !fast && (is_new ? room_m >= kEvasionRoomM - 1 && threat &&
                                   threat->range_m > 1.2F * threat->reach_m
                             : diving_ && room_m > kEvasionRoomM / 3);
}

Intent Evasion::Fly(const Situation& situation, const Goal& goal, const Intent& direct) {
  const Goal::Evasion& evasion = *goal.evasion;
  if (evasion.age_s == 0) heading_ = situation.path().heading();
  ConsiderDiving(situation, evasion.age_s == 0);
  const Path& path = situation.path();
  Intent::Course course{.heading = heading_};
  float swing = diving_ ? kWeaveSwing / 2 : kWeaveSwing;
  const auto* station = std::get_if<Intent::Station>(&direct.way);
  if (const Ship* leader = station != nullptr ? situation.Known(station->leader) : nullptr) {
    course = KeepStationOn(situation, *leader, station->place).course;
  } else if (const auto* wanted = std::get_if<Intent::Course>(&direct.way);
             wanted != nullptr && !std::holds_alternative<Goal::Hold>(goal.what)) {
    course = *wanted;
    course.gentle = false;
  }
  if (evasion.waypoint) {
    const float left_s = Distance(situation.position(), *evasion.waypoint) / path.speed_mps;
    if (left_s < kStraightS) return direct;
    swing *= Ramp(left_s, kStraightS, 2 * kStraightS);
  }
  const float load = std::min(FightingLoad(situation), kWeaveLoad);
  // Each swing lasts as long as the roll and the turn take.
  const float swing_s = situation.envelope.RollTime(2, path.speed_mps) +
                        2 * kWeaveSwing * TurnRadius(path.speed_mps, load) / path.speed_mps;
  const float side = Sign(std::cos(kPi * evasion.age_s / swing_s));
  course.heading = Turned(course.heading, side * swing);
  course.climb = ClimbToClear(situation, course.heading, diving_ ? -kEvasionDive : course.climb,
                              10 * path.speed_mps);
  return {.way = course,
          .max_load = course.turn != 0 ? kSpiralLoad : load,
          .speed_mps = station != nullptr ? KeepPace(situation, *station) : kFar};
}

Doing Evasion::Describe() const {
  if (diving_) return {"dive", "it has the height to gain speed before the enemy is in range"};
  return {"weave", "a dive would not take it out of range, or it is too low or too fast for one"};
}

}  // namespace sortie::pilot::wing
