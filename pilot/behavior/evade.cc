#include "pilot/behavior/behavior.h"
#include "pilot/maneuver/air/dogfight.h"
#include "pilot/navigate/air/guidance.h"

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

// For a bomber, an attacker, or a fighter that is not fighting back: spoils the aim of an enemy
// behind it, while it keeps to its general course.
class Evade final : public Behavior {
 public:
  const char* name() const override { return "evade"; }

  const char* Applies(const Situation& situation, Mind& mind, bool active) const override {
    if (situation.vehicle().is_fighter() && situation.Known(mind.target) != nullptr) return nullptr;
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
    return "an enemy is attacking it, and it is not to fight back";
  }

  FlightIntent FlyWinged(const Situation& situation, Mind& mind) const override {
    const Path& path = situation.path();
    FlightIntent::Course course{.heading = mind.heading};
    float swing = mind.diving ? kSwing / 2 : kSwing;
    if (const auto* go_to = CurrentTask<Order::GoTo>(mind)) {
      const FlightIntent direct = FlyTo(situation, go_to->position, go_to->radius_m, kFar);
      const float left_s = Distance(situation.position(), go_to->position) / path.speed_mps;
      if (left_s < kRunInS) return direct;
      course = std::get<FlightIntent::Course>(direct.way);
      course.gentle = false;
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
    return {.way = course, .max_load = course.turn != 0 ? kSpiralLoad : load};
  }

  std::pair<const char*, const char*> Doing(const Situation& /*situation*/,
                                            const Mind& mind) const override {
    if (mind.diving)
      return {"dive", "it has the height to gain speed before the enemy is in range"};
    return {"weave", "the enemy is too near, or it is too low or too fast, for a dive"};
  }
};

}  // namespace

const Behavior& EvadeBehavior() {
  static const Evade kBehavior;
  return kBehavior;
}

}  // namespace sortie::pilot
