#include "pilot/families/wing/maneuvers/dogfight.h"

namespace sortie::pilot::wing {
namespace {

struct HighYoYoTuning {
  // It starts above this multiple of its best turn speed, and ends below the second. Lower, and it
  // climbs away speed that the turn needs.
  float start_excess = 1.15F;
  float end_excess = 1.05F;
  // Longer, and the target has turned out from under it.
  float longest_s = 5;
  // The bank goes from the first to the second as the climb goes from the third to the fourth. More
  // bank sheds less speed; less gives up more turn.
  float first_bank = Radians(55);
  float last_bank = Radians(90);
  float roll_from_climb = Radians(10);
  float full_climb = Radians(25);
};
constexpr HighYoYoTuning kHighYoYo;

// Takes off some bank for a moment, and trades excess speed for height without leaving the turn.
class HighYoYo final : public Maneuver {
 public:
  Traits traits() const override {
    return {.kind = kYoYo, .rest_s = 2, .either_side = true, .leeway = Radians(25), .planes = 3};
  }

  const char* ShouldEnter(const Dogfight& fight) const override {
    return fight.excess() > kHighYoYo.start_excess && fight.height_m > -fight.band_m()
               ? "it is turning at far more than its best speed"
               : nullptr;
  }

  bool IsDone(const Dogfight& fight) const override {
    return fight.excess() < kHighYoYo.end_excess || fight.age_s() > kHighYoYo.longest_s;
  }

  Intent Fly(Dogfight& fight) const override {
    const float bank =
        std::lerp(kHighYoYo.first_bank, kHighYoYo.last_bank,
                  Ramp(fight.path.climb(), kHighYoYo.roll_from_climb, kHighYoYo.full_climb));
    return fight.PullAt(bank);
  }
};

}  // namespace

SORTIE_DEFINE_MANEUVER(HighYoYo)

}  // namespace sortie::pilot::wing
