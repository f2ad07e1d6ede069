#include "pilot/families/wing/maneuvers/dogfight.h"

namespace sortie::pilot::wing {
namespace {

constexpr float kSteepExcess = 1.2F;
constexpr float kSteepClimb = Radians(40);

// Climbs straight on, until the speed that it had to spare is height.
class SteepClimb final : public Maneuver {
 public:
  Traits traits() const override { return {.kind = kEnergy, .rest_s = 2}; }

  const char* ShouldEnter(const Dogfight& fight) const override {
    return fight.HasOvershot() && fight.excess() > kSteepExcess &&
                   fight.memory.run_aspect > Radians(60) && fight.closure_mps < 0 &&
                   fight.aspect < Radians(60)
               ? "it has crossed its target's path with speed to spare"
               : nullptr;
  }

  bool IsDone(const Dogfight& fight) const override {
    return fight.excess() < 1.05F || fight.age_s() > 10;
  }

  Intent Fly(Dogfight& fight) const override {
    return {.way = Intent::Course{.heading = fight.memory.heading, .climb = kSteepClimb},
            .max_load = std::min(fight.load, 4.0F)};
  }
};

}  // namespace

SORTIE_DEFINE_MANEUVER(SteepClimb)

}  // namespace sortie::pilot::wing
