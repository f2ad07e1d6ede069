#include "pilot/families/wing/maneuvers/dogfight.h"

namespace sortie::pilot::wing {
namespace {

struct MaxRateTurnTuning {
  // It follows the target up or down by this much. More, and less of its lift turns it.
  float steepest = Radians(8);
  // It ends with the target so many height bands away, or this far off its path. It starts within 1
  // and 90 degrees; nearer to those, it starts and ends by turns.
  float end_bands = 1.2F;
  float end_off_nose = Radians(105);
};
constexpr MaxRateTurnTuning kMaxRateTurn;

// A level turn with all the lift that there is, whatever speed that costs.
class MaxRateTurn final : public Maneuver {
 public:
  Traits traits() const override { return {.kind = kTurn, .either_side = true}; }

  const char* ShouldEnter(const Dogfight& fight) const override {
    return std::abs(fight.height_m) <= fight.band_m() && fight.off_nose < kPi / 2
               ? "its target is at its height, ahead and to the side"
               : nullptr;
  }

  bool IsDone(const Dogfight& fight) const override {
    return std::abs(fight.height_m) > kMaxRateTurn.end_bands * fight.band_m() ||
           fight.off_nose > kMaxRateTurn.end_off_nose;
  }

  Intent Fly(Dogfight& fight) const override {
    return fight.Turn(
        std::clamp(std::asin(fight.to_target.z()), -kMaxRateTurn.steepest, kMaxRateTurn.steepest),
        fight.load);
  }
};

}  // namespace

SORTIE_DEFINE_MANEUVER(MaxRateTurn)

}  // namespace sortie::pilot::wing
