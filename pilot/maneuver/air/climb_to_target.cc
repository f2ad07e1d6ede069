#include "pilot/maneuver/air/dogfight.h"

namespace sortie::pilot {
namespace {

constexpr float kRanges = 1;

// Gains height at the speed that gains it fastest, towards the target or in circles under it.
class ClimbToTarget final : public AirManeuver {
 public:
  const char* name() const override { return "climb_to_target"; }

  const char* ShouldEnter(const Dogfight& fight) const override {
const float zoom_m = (Square(fight.path.speed_mps) - Square(fight.envelope.best_climb_mps)) / (2 * kG);
return fight.height_m > kRanges * fight.reach_m + std::max(zoom_m, 0.0F) ? "its target is too high to reach with the speed that it has" : nullptr;
  }

  bool IsDone(const Dogfight& fight) const override {
return fight.height_m < 0.6F * kRanges * fight.reach_m;
  }

  FlightIntent Fly(Dogfight& fight) const override {
const bool under = std::abs(fight.to_target.z()) > 0.6F;
FlightIntent intent = fight.Turn(kPi / 4, under ? 1.2F : 2, fight.envelope.best_climb_mps);
intent.max_load = std::min(intent.max_load, fight.load);
return intent;
  }
};

}  // namespace

const AirManeuver& ClimbToTargetManeuver() {
  static const ClimbToTarget kManeuver;
  return kManeuver;
}

}  // namespace sortie::pilot
