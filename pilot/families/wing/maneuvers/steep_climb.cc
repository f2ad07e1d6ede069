#include "pilot/families/wing/maneuvers/dogfight.h"

namespace sortie::pilot::wing {
namespace {

struct SteepClimbTuning {
  // It starts above this multiple of its best turn speed, and ends below the second. Lower, and it
  // climbs away speed that the turn needs.
  float start_excess = 1.2F;
  float end_excess = 1.05F;
  // It ran in from more than the first off the target's tail, and the target now flies away within
  // the second. Looser, and it climbs straight ahead of an enemy that can follow.
  float least_run_aspect = Radians(60);
  float most_aspect = Radians(60);
  // Shallower, and it is far from the fight by the time that it has slowed.
  float climb = Radians(40);
  // In g. More, and the pull-up turns speed into drag instead of height.
  float max_load = 4.0F;
  // Longer, and a strong aircraft climbs out of the fight.
  float longest_s = 10;
};
constexpr SteepClimbTuning kSteepClimb;

// Climbs straight on, until the speed that it had to spare is height.
class SteepClimb final : public Maneuver {
 public:
  Traits traits() const override { return {.kind = kEnergy, .rest_s = 2}; }

  const char* ShouldEnter(const Dogfight& fight) const override {
    return fight.HasOvershot() && fight.excess() > kSteepClimb.start_excess &&
                   fight.memory.run_aspect > kSteepClimb.least_run_aspect &&
                   fight.closure_mps < 0 && fight.aspect < kSteepClimb.most_aspect
               ? "it has crossed its target's path with speed to spare"
               : nullptr;
  }

  bool IsDone(const Dogfight& fight) const override {
    return fight.excess() < kSteepClimb.end_excess || fight.age_s() > kSteepClimb.longest_s;
  }

  Intent Fly(Dogfight& fight) const override {
    return {.way = Intent::Course{.heading = fight.memory.heading, .climb = kSteepClimb.climb},
            .max_load = std::min(fight.load, kSteepClimb.max_load)};
  }
};

}  // namespace

SORTIE_DEFINE_MANEUVER(SteepClimb)

}  // namespace sortie::pilot::wing
