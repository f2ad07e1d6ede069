#include "pilot/families/wing/maneuvers/dogfight.h"

namespace sortie::pilot::wing {
namespace {

struct ExtendTuning {
  // Longer, and it is far from the fight before it looks again.
  float longest_s = 8;
};
constexpr ExtendTuning kExtend;

// Stops turning and flies straight on, for speed, for room, or to rest from the g.
class Extend final : public Maneuver {
 public:
  Traits traits() const override { return {.kind = kEnergy, .by_priority = false}; }

  const char* ShouldEnter(const Dogfight& /*fight*/) const override {
    return "speed and room are worth more to it now than turning";
  }

  bool IsDone(const Dogfight& fight) const override { return fight.age_s() > kExtend.longest_s; }

  Intent Fly(Dogfight& fight) const override {
    return {.way = Intent::Towards{fight.memory.ahead}, .max_load = fight.load};
  }
};

}  // namespace

SORTIE_DEFINE_MANEUVER(Extend)

}  // namespace sortie::pilot::wing
