#include "pilot/families/wing/maneuvers/dogfight.h"

namespace sortie::pilot::wing {
namespace {

constexpr float kStalemateS = 5;
constexpr float kDive = Radians(25);
constexpr float kDiveS = 4;
constexpr float kPullOutBank = Radians(50);  // With less, it would stop turning to level off.

// Drops the nose into the turn for speed, and spends that on a harder pull across the circle.
class LowYoYo final : public Maneuver {
 public:
  Traits traits() const override { return {.kind = kYoYo, .rest_s = 2, .styles = kEitherSide}; }

  const char* ShouldEnter(const Dogfight& fight) const override {
    return fight.Since(fight.memory.angle_at_s) > kStalemateS && fight.height_m < fight.band_m() &&
                   fight.room_m > 2 * fight.band_m() && fight.excess() < 1.1F
               ? "the angle to its target has not changed for a long time"
               : nullptr;
  }

  bool IsDone(const Dogfight& fight) const override {
    return (fight.memory.phase > 0 && fight.path.climb() > -Radians(3)) ||
           fight.age_s() > 4 * kDiveS;
  }

  Intent Fly(Dogfight& fight) const override {
    if (fight.memory.phase == 0 && (fight.age_s() > kDiveS || fight.excess() > 1.25F))
      fight.memory.phase = 1;
    return fight.memory.phase == 0 ? fight.Turn(-kDive, fight.load) : fight.PullAt(kPullOutBank);
  }
};

}  // namespace

SORTIE_DEFINE_MANEUVER(LowYoYo)

}  // namespace sortie::pilot::wing
