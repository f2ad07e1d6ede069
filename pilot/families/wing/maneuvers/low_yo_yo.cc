#include "pilot/families/wing/maneuvers/dogfight.h"

namespace sortie::pilot::wing {
namespace {

struct LowYoYoTuning {
  // It starts once the angle to the target has stood for so long. Shorter, and it spends height on
  // a turn that it would have won.
  float stalemate_s = 5;
  // The room that it needs below, in height bands. Less, and the ground cuts the dive short.
  float start_room_bands = 2;
  // Multiples of its best turn speed: it starts below the first, and pulls out above the second.
  // Higher, and the speed only widens its turn.
  float start_excess = 1.1F;
  float pull_out_excess = 1.25F;
  // Steeper or longer, and it ends far below the target.
  float dive = Radians(25);
  float dive_s = 4;
  // With less, it would stop turning to level off.
  float pull_out_bank = Radians(50);
  // It ends when its dive is shallower than this, or after so many times `dive_s`. Sooner, and it
  // is left diving.
  float end_dive = Radians(3);
  float longest_dives = 4;
};
constexpr LowYoYoTuning kLowYoYo;

// Drops the nose into the turn for speed, and spends that on a harder pull across the circle.
class LowYoYo final : public Maneuver {
 public:
  Traits traits() const override {
    return {.kind = kYoYo, .rest_s = 2, .either_side = true, .leeway = Radians(25), .planes = 3};
  }

  const char* ShouldEnter(const Dogfight& fight) const override {
    return fight.Since(fight.memory.angle_at_s) > kLowYoYo.stalemate_s &&
                   fight.height_m < fight.band_m() &&
                   fight.room_m > kLowYoYo.start_room_bands * fight.band_m() &&
                   fight.excess() < kLowYoYo.start_excess
               ? "the angle to its target has not changed for a long time"
               : nullptr;
  }

  bool IsDone(const Dogfight& fight) const override {
    return (fight.memory.phase > 0 && fight.path.climb() > -kLowYoYo.end_dive) ||
           fight.age_s() > kLowYoYo.longest_dives * kLowYoYo.dive_s;
  }

  Intent Fly(Dogfight& fight) const override {
    if (fight.memory.phase == 0 &&
        (fight.age_s() > kLowYoYo.dive_s || fight.excess() > kLowYoYo.pull_out_excess))
      fight.memory.phase = 1;
    return fight.memory.phase == 0 ? fight.Turn(-kLowYoYo.dive, fight.load)
                                   : fight.PullAt(kLowYoYo.pull_out_bank);
  }
};

}  // namespace

SORTIE_DEFINE_MANEUVER(LowYoYo)

}  // namespace sortie::pilot::wing
