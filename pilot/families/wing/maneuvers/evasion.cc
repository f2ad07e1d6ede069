#include "pilot/families/wing/maneuvers/evasion.h"

#include "pilot/families/wing/guidance/airway.h"
#include "pilot/families/wing/guidance/formation.h"
#include "pilot/families/wing/maneuvers/dogfight.h"

namespace sortie::pilot::wing {
namespace {

struct EvasionTuning {
  // It dives with this much room below, until a third is left. Less, and the dive ends near the
  // ground.
  float dive_room_m = 600;
  // Steeper, and the height is spent sooner.
  float dive = Radians(20);
  // It dives only below this share of its speed limit. Higher, and it overspeeds.
  float dive_below_speed_share = 0.88F;
  // Nor within so many of the enemy's reaches. Nearer, and it is an easy shot as it dives.
  float dive_beyond_reaches = 1.2F;
  // To each side of its course, and in g. More spoils the enemy's aim better, and costs speed.
  float weave_swing = Radians(25);
  float weave_load = 3;
  // It dives no further under a waypoint than this slope. More cannot climb back to it in time.
  float climb_back_slope = 0.1F;
  // So near to a waypoint, it flies straight. Shorter, and it weaves past the point.
  float straight_within_s = 8;
  // It climbs over ground that is this far ahead. Shorter, and it must climb more steeply.
  float terrain_look_s = 10;
};
constexpr EvasionTuning kEvasion;

// A wingman does not run away from its leader.
float KeepPace(const Situation& situation, const Intent::Station& station) {
  const Ship* leader = situation.Known(station.leader);
  return leader != nullptr ? KeepStationOn(situation, *leader, station.place).speed_mps : kFar;
}

}  // namespace

// A dive gains distance only while the enemy has yet to open fire.
void Evasion::ConsiderDiving(const Situation& situation, bool is_new) {
  const std::optional<Threat> threat = FindThreat(situation, situation.path().ahead);
  const float room_m = RoomBelow(situation, kEvasion.dive_room_m);
  const bool fast = situation.path().speed_mps >
                    kEvasion.dive_below_speed_share * situation.envelope.max_speed_mps;
  diving_ = !fast && (is_new ? room_m >= kEvasion.dive_room_m - 1 && threat &&
                                   threat->range_m > kEvasion.dive_beyond_reaches * threat->reach_m
                             : diving_ && room_m > kEvasion.dive_room_m / 3);
}

Intent Evasion::Fly(const Situation& situation, const Goal& goal, const Intent& direct) {
  const Goal::Evasion& evasion = *goal.evasion;
  if (evasion.age_s == 0) heading_ = situation.path().heading();
  ConsiderDiving(situation, evasion.age_s == 0);
  if (evasion.waypoint) {
    const Vec3 line = Between(situation.position(), *evasion.waypoint);
    diving_ = diving_ && line.z() < kEvasion.climb_back_slope * Flat(line).norm();
  }
  const Path& path = situation.path();
  Intent::Course course{.heading = heading_};
  float swing = diving_ ? kEvasion.weave_swing / 2 : kEvasion.weave_swing;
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
    if (left_s < kEvasion.straight_within_s) return direct;
    swing *= Ramp(left_s, kEvasion.straight_within_s, 2 * kEvasion.straight_within_s);
  }
  const float load = std::min(FightingLoad(situation), kEvasion.weave_load);
  // Each swing lasts as long as the roll and the turn take.
  const float swing_s =
      situation.envelope.RollTime(2, path.speed_mps) +
      2 * kEvasion.weave_swing * TurnRadius(path.speed_mps, load) / path.speed_mps;
  const float side = Sign(std::cos(kPi * evasion.age_s / swing_s));
  course.heading = Turned(course.heading, side * swing);
  course.climb = ClimbToClear(situation, course.heading, diving_ ? -kEvasion.dive : course.climb,
                              kEvasion.terrain_look_s * path.speed_mps);
  return {.way = course,
          .max_load = course.turn != 0 ? std::min(direct.max_load, load) : load,
          .speed_mps = station != nullptr ? KeepPace(situation, *station) : kFar};
}

Doing Evasion::Describe() const {
  if (diving_) return {"dive", "it has the height to gain speed before the enemy is in range"};
  return {"weave", "a dive would not take it out of range, or it is too low or too fast for one"};
}

}  // namespace sortie::pilot::wing
