#include "pilot/families/wing/maneuvers/dogfight.h"

namespace sortie::pilot::wing {
namespace {

// Rolls on to its back and pulls through, to come out lower and going the other way.
class SplitS final : public Maneuver {
 public:
  Traits traits() const override { return {.kind = kDefense, .rest_s = 2}; }

  const char* ShouldEnter(const Dogfight& fight) const override {
    return fight.IsTailed() && fight.room_m > fight.SplitDepth() &&
                   fight.path.speed_mps < 1.1F * fight.envelope.corner_mps() &&
                   fight.path.climb() > -Radians(30)
               ? "an enemy is on its tail, and it has the height to pull through"
               : nullptr;
  }

  bool IsDone(const Dogfight& fight) const override {
    return (fight.memory.phase > 0 && fight.path.climb() > -Radians(15)) || fight.age_s() > 25;
  }

  Intent Fly(Dogfight& fight) const override {
    const Vec3& heading = fight.memory.heading;
    if (fight.memory.phase == 0 && fight.path.ahead.dot(heading) < 0) fight.memory.phase = 1;
    return {.way = Intent::Lift{fight.path.ahead.cross(RightOf(heading))}, .max_load = fight.load};
  }
};

}  // namespace

SORTIE_DEFINE_MANEUVER(SplitS)

}  // namespace sortie::pilot::wing
