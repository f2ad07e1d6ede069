#include "pilot/families/wing/maneuvers/dogfight.h"

namespace sortie::pilot::wing {
namespace {

struct DescendingSpiralTuning {
  // Limits on its dive. Shallower, and the turn bleeds its speed; steeper, and the height is soon
  // gone.
  float shallowest_dive = Radians(15);
  float steepest_dive = Radians(45);
  // The room that it needs below, in height bands. It ends at 1, so less leaves it no time.
  float start_room_bands = 2;
};
constexpr DescendingSpiralTuning kDescendingSpiral;

// Spends height on a turn that is harder than the engine could keep up.
class DescendingSpiral final : public Maneuver {
 public:
  Traits traits() const override { return {.kind = kTurn, .either_side = true}; }

  const char* ShouldEnter(const Dogfight& fight) const override {
    if (fight.room_m < kDescendingSpiral.start_room_bands * fight.band_m()) return nullptr;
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
    return fight.Turn(std::clamp(std::asin(fight.to_target.z()), -kDescendingSpiral.steepest_dive,
                                 -kDescendingSpiral.shallowest_dive),
                      fight.load);
  }
};

}  // namespace

SORTIE_DEFINE_MANEUVER(DescendingSpiral)

}  // namespace sortie::pilot::wing
