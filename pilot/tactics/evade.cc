#include "pilot/families/wing/guidance/formation.h"
#include "pilot/families/wing/guidance/guidance.h"
#include "pilot/families/wing/maneuvers/dogfight.h"
#include "pilot/tactics/behavior.h"

namespace sortie::pilot {
namespace {

constexpr float kNearRanges = 2.5F;
constexpr float kLingerS = 4;
constexpr float kDiveRoomM = 600;
constexpr float kDive = Radians(20);
constexpr float kSwing = Radians(25);
constexpr float kWeaveLoad = 3;
constexpr float kSpiralLoad = 1.3F;
constexpr float kRunInS = 8;  // So near to its goal, it flies straight.

// A wingman does not run away from its leader.
float KeepPace(const Situation& situation, const FlightIntent::Station& station) {
  const Ship* leader = situation.Known(station.leader);
  return leader != nullptr ? KeepStationOn(situation, *leader, station.place).speed_mps : kFar;
}

// For a bomber, an attacker, or a fighter that is not fighting back: spoils the aim of an enemy
// behind it or of guns on the ground, while it keeps to the course of the state that it was in.
class Evade final : public Behavior {
 public:
  const char* name() const override { return "evade"; }

  const char* Applies(const Situation& situation, Mind& mind, bool active) const override {
    const std::optional<Threat> threat = FindThreat(situation);
    if ((threat && threat->range_m < kNearRanges * threat->reach_m) || situation.under_fire())
      mind.threatened_at_s = situation.now_s();
    if (situation.Since(mind.threatened_at_s) > kLingerS) return nullptr;
    if (!active) mind.heading = situation.path().heading();
    // A dive gains distance only while the enemy has yet to open fire.
    const float room_m = RoomBelow(situation, kDiveRoomM);
    const bool fast = situation.path().speed_mps > 0.88F * situation.envelope().max_speed_mps;
    mind.diving = !fast && (active ? mind.diving && room_m > kDiveRoomM / 3
                                   : room_m >= kDiveRoomM - 1 && threat &&
                                         threat->range_m > 1.2F * threat->reach_m);
    const Ship* shooter = situation.Known(situation.self.attacker);
    return !threat && shooter != nullptr && shooter->grounded()
               ? "guns on the ground are firing at it"
               : "an enemy is attacking it, and it is not to fight back";
  }

  FlightIntent FlyWinged(const Situation& situation, Mind& mind) const override {
    const Path& path = situation.path();
    FlightIntent::Course course{.heading = mind.heading};
    float swing = mind.diving ? kSwing / 2 : kSwing;
    const FlightIntent direct = mind.evading_from->FlyWinged(situation, mind);
    const auto* station = std::get_if<FlightIntent::Station>(&direct.way);
    if (const Ship* leader = station != nullptr ? situation.Known(station->leader) : nullptr) {
      course = KeepStationOn(situation, *leader, station->place).course;
    } else if (const auto* wanted = std::get_if<FlightIntent::Course>(&direct.way);
               wanted != nullptr && mind.evading_from != &HoldBehavior()) {
      course = *wanted;
      course.gentle = false;
    }
    const auto* go_to = CurrentTask<Order::GoTo>(mind);
    const auto* patrol = CurrentTask<Order::Patrol>(mind);
    if (go_to != nullptr || patrol != nullptr) {
      const float left_s = Distance(situation.position(),
                                    go_to != nullptr ? go_to->position : patrol->next_point()) /
                           path.speed_mps;
      if (left_s < kRunInS) return direct;
      swing *= Ramp(left_s, kRunInS, 2 * kRunInS);
    }
    const float load = std::min(FightingLoad(situation), kWeaveLoad);
    // Each swing lasts as long as the roll and the turn take.
    const float swing_s = situation.envelope().RollTime(2, path.speed_mps) +
                          2 * kSwing * TurnRadius(path.speed_mps, load) / path.speed_mps;
    const float side = Sign(std::cos(kPi * situation.Since(mind.state_since_s) / swing_s));
    course.heading = Turned(course.heading, side * swing);
    course.climb = ClimbToClear(situation, course.heading, mind.diving ? -kDive : course.climb,
                                10 * path.speed_mps);
    return {.way = course,
            .max_load = course.turn != 0 ? kSpiralLoad : load,
            .speed_mps = station != nullptr ? KeepPace(situation, *station) : kFar};
  }

  std::pair<const char*, const char*> Doing(const Situation& /*situation*/,
                                            const Mind& mind) const override {
    if (mind.diving)
      return {"dive", "it has the height to gain speed before the enemy is in range"};
    return {"weave", "a dive would not take it out of range, or it is too low or too fast for one"};
  }
};

}  // namespace

const Behavior& EvadeBehavior() {
  static const Evade kBehavior;
  return kBehavior;
}

}  // namespace sortie::pilot
