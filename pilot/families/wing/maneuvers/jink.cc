#include "pilot/families/wing/maneuvers/dogfight.h"

namespace sortie::pilot::wing {
namespace {

struct JinkTuning {
  // It starts with an enemy's nose this near to it, and within so many of that one's reaches.
  // Narrower or nearer, and the enemy is already hitting.
  float start_off_aim = Radians(25);
  float start_reaches = 3;
  // Longer, and the enemy settles on the new turn.
  float longest_s = 3;
};
constexpr JinkTuning kJink;

// Pulls at right angles to the plane in which an enemy is tracking it, and rolls on as that turns.
class Jink final : public Maneuver {
 public:
  Traits traits() const override {
    return {.kind = kDefense, .either_side = true, .leeway = Radians(50), .planes = 3};
  }

  const char* ShouldEnter(const Dogfight& fight) const override {
    const auto& threat = fight.threat;
    return threat && threat->off_aim < kJink.start_off_aim &&
                   threat->range_m < kJink.start_reaches * threat->reach_m
               ? "an enemy is tracking it with its guns"
               : nullptr;
  }

  bool IsDone(const Dogfight& fight) const override {
    return !fight.threat || fight.age_s() > kJink.longest_s;
  }

  Intent Fly(Dogfight& fight) const override {
    return {.way = Intent::Aim{fight.threat ? fight.threat->ship->handle : fight.target.handle},
            .tilt = fight.memory.style.side * kPi / 2,
            .max_load = fight.load};
  }
};

}  // namespace

SORTIE_DEFINE_MANEUVER(Jink)

}  // namespace sortie::pilot::wing
