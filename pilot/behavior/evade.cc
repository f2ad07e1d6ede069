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
    if (const auto* go_to = CurrentTask<Order::GoTo>(mind))
      mind.heading = UnitOr(Flat(Between(situation.position(), go_to->position)), mind.heading);
    const float load = std::min(FightingLoad(situation), kWeaveLoad);
    // Each swing lasts as long as the roll and the turn take.
    const float swing_s = situation.envelope().RollTime(2, path.speed_mps) +
                          2 * kSwing * TurnRadius(path.speed_mps, load) / path.speed_mps;
    const float side = Sign(std::cos(kPi * situation.Since(mind.state_since_s) / swing_s));
    const Vec3 heading = Turned(mind.heading, side * (mind.diving ? kSwing / 2 : kSwing));
    return {.way = FlightIntent::Course{.heading = heading,
                                        .climb = ClimbToClear(situation, heading,
                                                              mind.diving ? -kDive : 0,
                                                              10 * path.speed_mps)},
            .max_load = load};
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
