#include "pilot/families/wing/maneuvers/dogfight.h"

namespace sortie::pilot::wing {
namespace {

constexpr float kHalfLoopExcess = 1.35F;
constexpr float kLeastMargin = 2.4F;

// Pulls up and over on to its back, which turns it round and keeps its speed as height.
class HalfLoop final : public Maneuver {
 public:
  Traits traits() const override { return {.kind = kEnergy, .rest_s = 2}; }

  const char* ShouldEnter(const Dogfight& fight) const override {
    const bool behind = fight.HasOvershot() && fight.memory.run_aspect > Radians(120);
    return behind && fight.excess() > kHalfLoopExcess && fight.margin() > kLeastMargin &&
                   std::abs(fight.path.climb()) < Radians(30)
               ? "it has passed its target head on, with the speed for a loop"
               : nullptr;
  }

  bool IsDone(const Dogfight& fight) const override {
    return (fight.memory.phase > 0 && fight.path.climb() < Radians(15)) || fight.age_s() > 25;
  }

  Intent Fly(Dogfight& fight) const override {
    const Vec3& heading = fight.memory.heading;
    if (fight.memory.phase == 0 && fight.path.ahead.dot(heading) < 0) fight.memory.phase = 1;
    return {.way = Intent::Lift{RightOf(heading).cross(fight.path.ahead)}, .max_load = fight.load};
  }
};

}  // namespace

SORTIE_DEFINE_MANEUVER(HalfLoop)

}  // namespace sortie::pilot::wing
