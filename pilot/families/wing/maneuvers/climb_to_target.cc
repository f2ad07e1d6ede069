#include "pilot/families/wing/maneuvers/dogfight.h"

namespace sortie::pilot::wing {
namespace {

struct ClimbToTargetTuning {
  // It starts when a zoom would leave the target this many Dogfight::near_m above it, and ends at a
  // share of that. Lower, and it climbs slowly within the target's reach.
  float start_ranges = 1;
  float end_share = 0.6F;
  // It circles once the sine of the target's elevation is above this. Higher, and it flies past.
  float circle_above_sine = 0.6F;
  // In g, while it circles and while it heads for the target. More, and drag takes the climb.
  float circling_load = 1.2F;
  float max_load = 2.0F;
  // Its best climb speed sets the climb, up to this. Lower holds a strong aircraft back.
  float steepest = kPi / 4;
};
constexpr ClimbToTargetTuning kClimbToTarget;

// Gains height at the speed that gains it fastest, towards the target or in circles under it.
class ClimbToTarget final : public Maneuver {
 public:
  Traits traits() const override { return {.kind = kApproach}; }

  const char* ShouldEnter(const Dogfight& fight) const override {
    const float zoom_m =
        (Square(fight.path.speed_mps) - Square(fight.envelope.best_climb_mps)) / (2 * kG);
    return fight.height_m > kClimbToTarget.start_ranges * fight.near_m + std::max(zoom_m, 0.0F)
               ? "its target is too high to reach with the speed that it has"
               : nullptr;
  }

  bool IsDone(const Dogfight& fight) const override {
    return fight.height_m < kClimbToTarget.end_share * kClimbToTarget.start_ranges * fight.near_m;
  }

  Intent Fly(Dogfight& fight) const override {
    const bool under = fight.to_target.z() > kClimbToTarget.circle_above_sine;
    return {.way = Intent::Course{.heading = UnitOr(Flat(fight.to_target), fight.path.heading()),
                                  .climb = kClimbToTarget.steepest,
                                  .turn = under ? fight.memory.style.side : 0,
                                  .min_speed_mps = fight.envelope.best_climb_mps,
                                  .gentle = true},
            .max_load = under ? kClimbToTarget.circling_load
                              : std::min(fight.load, kClimbToTarget.max_load)};
  }
};

}  // namespace

SORTIE_DEFINE_MANEUVER(ClimbToTarget)

}  // namespace sortie::pilot::wing
