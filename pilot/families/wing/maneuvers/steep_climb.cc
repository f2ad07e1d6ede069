#include "pilot/families/wing/maneuvers/dogfight.h"

namespace sortie::pilot {
namespace {

constexpr float kSteepExcess = 1.2F;
constexpr float kSteepClimb = Radians(40);

// Climbs straight on, until the speed that it had to spare is height.
class SteepClimb final : public AirManeuver {
 public:
  const char* name() const override { return "steep_climb"; }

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

  FlightIntent Fly(Dogfight& fight) const override {
    return {.way = FlightIntent::Course{.heading = fight.memory.heading, .climb = kSteepClimb},
            .max_load = std::min(fight.load, 4.0F)};
  }
};

}  // namespace

const AirManeuver& SteepClimbManeuver() {
  static const SteepClimb kManeuver;
  return kManeuver;
}

}  // namespace sortie::pilot
