#include "pilot/families/wing/maneuvers/dogfight.h"

namespace sortie::pilot::wing {
namespace {

constexpr float kLoadShare = 0.85F;

// Turns towards a higher target at a steady speed, and climbs with the power that is left.
class AscendingSpiral final : public Maneuver {
 public:
  Traits traits() const override {
    return {.kind = kTurn, .styles = kEitherSide, .caution = 0.026F};
  }

  const char* ShouldEnter(const Dogfight& fight) const override {
    return fight.height_m > fight.band_m() ? "its target is higher, and off to the side" : nullptr;
  }

  bool IsDone(const Dogfight& fight) const override { return fight.height_m < fight.band_m() / 2; }

  Intent Fly(Dogfight& fight) const override {
    const Envelope& envelope = fight.envelope;
    const float load = std::max(kLoadShare * envelope.SustainedLoad(envelope.best_turn_mps), 1.3F);
    return fight.Turn(std::max(std::asin(fight.to_target.z()), Radians(10)),
                      std::min(load, fight.load),
                      std::min(envelope.best_turn_mps, fight.memory.speed_mps));
  }
};

}  // namespace

SORTIE_DEFINE_MANEUVER(AscendingSpiral)

}  // namespace sortie::pilot::wing
