#include "pilot/families/wing/maneuvers/dogfight.h"

namespace sortie::pilot::wing {
namespace {

constexpr float kYoYoExcess = 1.15F;
constexpr float kYoYoClimb = Radians(25);
constexpr float kLongestYoYoS = 5;

// Takes off some bank for a moment, and trades excess speed for height without leaving the turn.
class HighYoYo final : public Maneuver {
 public:
  Traits traits() const override {
    return {.kind = kYoYo, .rest_s = 2, .styles = kEitherSide | kIdling};
  }

  const char* ShouldEnter(const Dogfight& fight) const override {
    return fight.excess() > kYoYoExcess && fight.height_m > -fight.band_m()
               ? "it is turning at far more than its best speed"
               : nullptr;
  }

  bool IsDone(const Dogfight& fight) const override {
    return fight.excess() < 1.05F || fight.age_s() > kLongestYoYoS;
  }

  Intent Fly(Dogfight& fight) const override {
    const float bank =
        std::lerp(Radians(55), Radians(90), Ramp(fight.path.climb(), Radians(10), kYoYoClimb));
    return fight.PullAt(bank);
  }
};

}  // namespace

SORTIE_DEFINE_MANEUVER(HighYoYo)

}  // namespace sortie::pilot::wing
