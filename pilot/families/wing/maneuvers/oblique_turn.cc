#include "pilot/families/wing/maneuvers/dogfight.h"

namespace sortie::pilot::wing {
namespace {

struct ObliqueTurnTuning {
  // Longer, and it goes on round after the fight has moved.
  float longest_s = 8;
};
constexpr ObliqueTurnTuning kObliqueTurn;

// Its hardest turn in a plane that need not be level: a pitch back, a slice, or part of a loop.
class ObliqueTurn final : public Maneuver {
 public:
  Traits traits() const override {
    return {
        .kind = kTurn, .by_priority = false, .leeway = Radians(154), .planes = 7, .caution = 0.01F};
  }

  const char* ShouldEnter(const Dogfight& /*fight*/) const override {
    return "a turn in a tilted plane promises the better position";
  }

  bool IsDone(const Dogfight& fight) const override {
    return fight.age_s() > kObliqueTurn.longest_s;
  }

  Intent Fly(Dogfight& fight) const override {
    // The style's tilt turns the plane once, and not again at each decision.
    DogfightMemory& memory = fight.memory;
    const float tilt = memory.style.tilt - std::exchange(memory.tilted, memory.style.tilt);
    memory.axis = Rotation(fight.path.ahead * tilt) * memory.axis;
    return {.way = Intent::Lift{memory.axis.cross(fight.path.ahead)},
            .tilt = -memory.style.tilt,
            .max_load = fight.load};
  }
};

}  // namespace

SORTIE_DEFINE_MANEUVER(ObliqueTurn)

}  // namespace sortie::pilot::wing
