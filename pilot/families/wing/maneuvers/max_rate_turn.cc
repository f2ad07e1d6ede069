#include "pilot/families/wing/maneuvers/dogfight.h"

namespace sortie::pilot::wing {
namespace {

constexpr float kLevel = Radians(8);

// A level turn with all the lift that there is, whatever speed that costs.
class MaxRateTurn final : public Maneuver {
 public:
  Traits traits() const override { return {.kind = kTurn, .styles = kEitherSide | kIdling}; }

  const char* ShouldEnter(const Dogfight& fight) const override {
    return std::abs(fight.height_m) <= fight.band_m() && fight.off_nose < kPi / 2
               ? "its target is at its height, ahead and to the side"
               : nullptr;
  }

  bool IsDone(const Dogfight& fight) const override {
    return std::abs(fight.height_m) > 1.2F * fight.band_m() || fight.off_nose > Radians(105);
  }

  Intent Fly(Dogfight& fight) const override {
    return fight.Turn(std::clamp(std::asin(fight.to_target.z()), -kLevel, kLevel), fight.load);
  }
};

}  // namespace

SORTIE_DEFINE_MANEUVER(MaxRateTurn)

}  // namespace sortie::pilot::wing
