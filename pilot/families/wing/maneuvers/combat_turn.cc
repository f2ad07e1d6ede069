#include "pilot/families/wing/maneuvers/dogfight.h"

namespace sortie::pilot::wing {
namespace {

struct CombatTurnTuning {
  // Multiples of its best turn speed: it starts above the first, and ends below the second. Lower,
  // and it comes out too slow to fight.
  float start_excess = 1.15F;
  float end_excess = 0.85F;
  // It also ends after this much turn, or time. More, and it turns on past the target.
  float end_turn = Radians(170);
  float longest_s = 20;
  // The bank goes from the first to the second as the climb goes from the third to the fourth. More
  // bank gains less height; less turns more slowly.
  float first_bank = Radians(45);
  float last_bank = Radians(95);
  float roll_from_climb = Radians(15);
  float full_climb = Radians(35);
};
constexpr CombatTurnTuning kCombatTurn;

// Turns about in a steep climb, and comes out slower and higher.
class CombatTurn final : public Maneuver {
 public:
  Traits traits() const override {
    return {.kind = kEnergy, .rest_s = 2, .either_side = true, .leeway = Radians(25), .planes = 3};
  }

  const char* ShouldEnter(const Dogfight& fight) const override {
    return fight.HasOvershot() && fight.excess() > kCombatTurn.start_excess
               ? "it has flown past its target with speed to spare"
               : nullptr;
  }

  bool IsDone(const Dogfight& fight) const override {
    return std::abs(fight.memory.turned) > kCombatTurn.end_turn ||
           fight.excess() < kCombatTurn.end_excess || fight.age_s() > kCombatTurn.longest_s;
  }

  Intent Fly(Dogfight& fight) const override {
    // The lift leans to the side from the start, so that it turns while it climbs.
    const float bank =
        std::lerp(kCombatTurn.first_bank, kCombatTurn.last_bank,
                  Ramp(fight.path.climb(), kCombatTurn.roll_from_climb, kCombatTurn.full_climb));
    return fight.PullAt(bank);
  }
};

}  // namespace

SORTIE_DEFINE_MANEUVER(CombatTurn)

}  // namespace sortie::pilot::wing
