#include "pilot/families/wing/maneuvers/dogfight.h"

namespace sortie::pilot::wing {
namespace {

struct HalfLoopTuning {
  // It starts above these multiples of its best turn speed and its stall speed. Lower, and it
  // stalls at the top.
  float start_excess = 1.35F;
  float start_stall_margin = 2.4F;
  // The pass was head on above this aspect. Lower, and the loop ends pointing away from the target.
  float start_aspect = Radians(120);
  // It starts within this of level. Steeper, and it is no longer half a loop.
  float start_climb = Radians(30);
  // Over the top, it ends below this climb. Lower, and it pulls on into a dive.
  float end_climb = Radians(15);
  // Shorter, and a heavy aircraft gives up on the way.
  float longest_s = 25;
};
constexpr HalfLoopTuning kHalfLoop;

// Pulls up and over on to its back, which turns it round and keeps its speed as height.
class HalfLoop final : public Maneuver {
 public:
  Traits traits() const override { return {.kind = kEnergy, .rest_s = 2}; }

  const char* ShouldEnter(const Dogfight& fight) const override {
    const bool behind = fight.HasOvershot() && fight.memory.run_aspect > kHalfLoop.start_aspect;
    return behind && fight.excess() > kHalfLoop.start_excess &&
                   fight.margin() > kHalfLoop.start_stall_margin &&
                   std::abs(fight.path.climb()) < kHalfLoop.start_climb
               ? "it has passed its target head on, with the speed for a loop"
               : nullptr;
  }

  bool IsDone(const Dogfight& fight) const override {
    return (fight.memory.phase > 0 && fight.path.climb() < kHalfLoop.end_climb) ||
           fight.age_s() > kHalfLoop.longest_s;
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
