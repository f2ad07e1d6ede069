#include "pilot/families/wing/maneuvers/dogfight.h"

namespace sortie::pilot::wing {
namespace {

constexpr float kShallowest = Radians(15);
constexpr float kSteepest = Radians(45);

// Spends height on a turn that is harder than the engine could keep up.
class DescendingSpiral final : public Maneuver {
 public:
  Traits traits() const override { return {.kind = kTurn, .styles = kEitherSide | kIdling}; }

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

  Intent Fly(Dogfight& fight) const override {
    return fight.Turn(std::clamp(std::asin(fight.to_target.z()), -kSteepest, -kShallowest),
                      fight.load);
  }
};

}  // namespace

SORTIE_DEFINE_MANEUVER(DescendingSpiral)

}  // namespace sortie::pilot::wing
