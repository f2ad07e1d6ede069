#include "pilot/families/wing/maneuvers/dogfight.h"

namespace sortie::pilot::wing {
namespace {

constexpr float kClimbRanges = 1;

// Gains height at the speed that gains it fastest, towards the target or in circles under it.
class ClimbToTarget final : public Maneuver {
 public:
  Traits traits() const override { return {.kind = kApproach}; }

  const char* ShouldEnter(const Dogfight& fight) const override {
    const float zoom_m =
        (Square(fight.path.speed_mps) - Square(fight.envelope.best_climb_mps)) / (2 * kG);
    return fight.height_m > kClimbRanges * fight.near_m + std::max(zoom_m, 0.0F)
               ? "its target is too high to reach with the speed that it has"
               : nullptr;
  }

  bool IsDone(const Dogfight& fight) const override {
    return fight.height_m < 0.6F * kClimbRanges * fight.near_m;
  }

  Intent Fly(Dogfight& fight) const override {
    const bool under = fight.to_target.z() > 0.6F;
    return {.way = Intent::Course{.heading = UnitOr(Flat(fight.to_target), fight.path.heading()),
                                  .climb = kPi / 4,
                                  .turn = under ? fight.memory.style.side : 0,
                                  .min_speed_mps = fight.envelope.best_climb_mps,
                                  .gentle = true},
            .max_load = under ? 1.2F : std::min(fight.load, 2.0F)};
  }
};

}  // namespace

SORTIE_DEFINE_MANEUVER(ClimbToTarget)

}  // namespace sortie::pilot::wing
