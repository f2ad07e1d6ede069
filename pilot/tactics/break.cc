#include "pilot/families/wing/guidance/guidance.h"
#include "pilot/families/wing/maneuvers/dogfight.h"
#include "pilot/tactics/behavior.h"

namespace sortie::pilot {
namespace {

constexpr float kTurn = Radians(110);

// Turns hard away from the leader, when it calls for that.
class Break final : public Behavior {
 public:
  const char* name() const override { return "break"; }

  const char* Applies(const Situation& situation, Mind& mind, bool active) const override {
    if (situation.duty.break_turn == 0) return nullptr;
    if (!active) mind.heading = Turned(situation.LevelHeading(), situation.duty.break_turn * kTurn);
    return "its leader called a break";
  }

  Intent Fly(const Situation& situation, Mind& mind) const override {
    mind.station.reset();
    const float speed_mps = situation.vehicle().cruise_mps;
    return {.velocity = mind.heading * speed_mps,
            .reach_m = speed_mps,
            .attitude = {.facing = mind.heading}};
  }

  bool MayEvade(const Situation& /*situation*/, const Mind& /*mind*/) const override {
    return false;
  }

  FlightIntent FlyWinged(const Situation& situation, Mind& mind) const override {
    mind.station.reset();
    return {.way = FlightIntent::Course{.heading = mind.heading},
            .max_load = FightingLoad(situation)};
  }
};

}  // namespace

const Behavior& BreakBehavior() {
  static const Break kBehavior;
  return kBehavior;
}

}  // namespace sortie::pilot
