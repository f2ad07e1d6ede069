#include "pilot/families/wing/maneuvers/dogfight.h"

namespace sortie::pilot {
namespace {

constexpr float kLevel = Radians(8);

// A level turn with all the lift that there is, whatever speed that costs.
class MaxRateTurn final : public AirManeuver {
 public:
  const char* name() const override { return "max_rate_turn"; }

  const char* ShouldEnter(const Dogfight& fight) const override {
    return std::abs(fight.height_m) <= fight.band_m() && fight.off_nose < kPi / 2
               ? "its target is at its height, ahead and to the side"
               : nullptr;
  }

  bool IsDone(const Dogfight& fight) const override {
    return std::abs(fight.height_m) > 1.2F * fight.band_m() || fight.off_nose > Radians(105);
  }

  FlightIntent Fly(Dogfight& fight) const override {
    return fight.Turn(std::clamp(std::asin(fight.to_target.z()), -kLevel, kLevel), fight.load);
  }
};

}  // namespace

const AirManeuver& MaxRateTurnManeuver() {
  static const MaxRateTurn kManeuver;
  return kManeuver;
}

}  // namespace sortie::pilot
