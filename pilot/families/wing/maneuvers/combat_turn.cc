#include "pilot/families/wing/maneuvers/dogfight.h"

namespace sortie::pilot::wing {
namespace {

constexpr float kCombatTurnExcess = 1.15F;
constexpr float kCombatTurnClimb = Radians(35);

// Turns about in a steep climb, and comes out slower and higher.
class CombatTurn final : public Maneuver {
 public:
  Traits traits() const override {
    return {.kind = kEnergy, .rest_s = 2, .styles = kEitherSide | kIdling};
  }

  const char* ShouldEnter(const Dogfight& fight) const override {
    return fight.HasOvershot() && fight.excess() > kCombatTurnExcess
               ? "it has flown past its target with speed to spare"
               : nullptr;
  }

  bool IsDone(const Dogfight& fight) const override {
    return std::abs(fight.memory.turned) > Radians(170) || fight.excess() < 0.85F ||
           fight.age_s() > 20;
  }

  Intent Fly(Dogfight& fight) const override {
    // The lift leans to the side from the start, so that it turns while it climbs.
    const float bank = std::lerp(Radians(45), Radians(95),
                                 Ramp(fight.path.climb(), Radians(15), kCombatTurnClimb));
    return fight.PullAt(bank);
  }
};

}  // namespace

SORTIE_DEFINE_MANEUVER(CombatTurn)

}  // namespace sortie::pilot::wing
