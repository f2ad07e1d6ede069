#include "pilot/families/wing/maneuvers/dogfight.h"

namespace sortie::pilot::wing {
namespace {

struct AscendingSpiralTuning {
  // Of the load that it could sustain level. Higher, and no power is left to climb with.
  float load_share = 0.85F;
  // In g. Lower, and a weak aircraft hardly turns.
  float least_load = 1.3F;
  // Shallower, and it is slow to reach the height of a distant target.
  float least_climb = Radians(10);
};
constexpr AscendingSpiralTuning kAscendingSpiral;

// Turns towards a higher target at a steady speed, and climbs with the power that is left.
class AscendingSpiral final : public Maneuver {
 public:
  Traits traits() const override { return {.kind = kTurn, .either_side = true}; }

  const char* ShouldEnter(const Dogfight& fight) const override {
    return fight.height_m > fight.band_m() ? "its target is higher, and off to the side" : nullptr;
  }

  bool IsDone(const Dogfight& fight) const override { return fight.height_m < fight.band_m() / 2; }

  Intent Fly(Dogfight& fight) const override {
    const Envelope& envelope = fight.envelope;
    const float load =
        std::max(kAscendingSpiral.load_share * envelope.SustainedLoad(envelope.best_turn_mps),
                 kAscendingSpiral.least_load);
    return fight.Turn(std::max(std::asin(fight.to_target.z()), kAscendingSpiral.least_climb),
                      std::min(load, fight.load),
                      std::min(envelope.best_turn_mps, fight.memory.speed_mps));
  }
};

}  // namespace

SORTIE_DEFINE_MANEUVER(AscendingSpiral)

}  // namespace sortie::pilot::wing
