#include "pilot/families/wing/maneuvers/dogfight.h"

namespace sortie::pilot::wing {
namespace {

struct SplitSTuning {
  // It starts below this multiple of the corner speed. Faster, and the g limit makes the loop deep.
  float start_corner_ratio = 1.1F;
  // Nor in a steeper dive than this, from which too little of the loop is left.
  float start_dive = Radians(30);
  // It ends in a dive shallower than this. Steeper, and the next manoeuvre has to pull out.
  float end_dive = Radians(15);
  // Shorter, and a heavy aircraft gives up on the way.
  float longest_s = 25;
};
constexpr SplitSTuning kSplitS;

// Rolls on to its back and pulls through, to come out lower and going the other way.
class SplitS final : public Maneuver {
 public:
  Traits traits() const override { return {.kind = kDefense, .rest_s = 2}; }

  const char* ShouldEnter(const Dogfight& fight) const override {
    return fight.IsTailed() && fight.room_m > fight.SplitDepth() &&
                   fight.path.speed_mps <
                       kSplitS.start_corner_ratio * fight.envelope.corner_mps() &&
                   fight.path.climb() > -kSplitS.start_dive
               ? "an enemy is on its tail, and it has the height to pull through"
               : nullptr;
  }

  bool IsDone(const Dogfight& fight) const override {
    return (fight.memory.phase > 0 && fight.path.climb() > -kSplitS.end_dive) ||
           fight.age_s() > kSplitS.longest_s;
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
