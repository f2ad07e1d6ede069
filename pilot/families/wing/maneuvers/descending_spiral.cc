#include "pilot/families/wing/maneuvers/dogfight.h"

namespace sortie::pilot {
namespace {

constexpr float kShallowest = Radians(15);
constexpr float kSteepest = Radians(45);

// Spends height on a turn that is harder than the engine could keep up.
class DescendingSpiral final : public AirManeuver {
 public:
  const char* name() const override { return "descending_spiral"; }

  const char* ShouldEnter(const Dogfight& fight) const override {
    if (fight.room_m < 2 * fight.band_m()) return nullptr;
    if (fight.height_m < -fight.band_m()) return "its target is lower, and off to the side";
    return fight.IsTailed() && fight.room_m > fight.SplitDepth()
               ? "an enemy is on its tail, and it has height to spend"
               : nullptr;
  }

  bool IsDone(const Dogfight& fight) const override {
    return (fight.height_m > -fight.band_m() / 2 && !fight.IsTailed()) ||
           fight.room_m < fight.band_m();
  }

  FlightIntent Fly(Dogfight& fight) const override {
    return fight.Turn(std::clamp(std::asin(fight.to_target.z()), -kSteepest, -kShallowest),
                      fight.load);
  }
};

}  // namespace

const AirManeuver& DescendingSpiralManeuver() {
  static const DescendingSpiral kManeuver;
  return kManeuver;
}

}  // namespace sortie::pilot
