#include "pilot/families/wing/maneuvers/dogfight.h"

namespace sortie::pilot::wing {
namespace {

struct ZoomClimbTuning {
  // It starts above this multiple of its best turn speed. Lower, and it gains little height before
  // it is slow.
  float start_excess = 1.55F;
  // It ends below this multiple of the stall speed. Lower, and it stalls before the nose is down.
  float end_stall_margin = 1.6F;
  // Longer, and a strong aircraft climbs out of the fight.
  float longest_s = 20;
  // Towards the target, for each metre up. With none, it may have to roll at the top.
  float lean = 0.15F;
};
constexpr ZoomClimbTuning kZoomClimb;

// Stands the aircraft on its tail, to keep as height the speed that it cannot turn with.
class ZoomClimb final : public Maneuver {
 public:
  Traits traits() const override { return {.kind = kEnergy, .rest_s = 2}; }

  const char* ShouldEnter(const Dogfight& fight) const override {
    return fight.HasOvershot() && fight.excess() > kZoomClimb.start_excess
               ? "it has flown past its target with far too much speed"
               : nullptr;
  }

  bool IsDone(const Dogfight& fight) const override {
    return fight.margin() < kZoomClimb.end_stall_margin || fight.age_s() > kZoomClimb.longest_s;
  }

  Intent Fly(Dogfight& fight) const override {
    // Leaning a little towards the target saves a roll at the top.
    const Vec3 lean = UnitOr(Flat(fight.to_target), fight.memory.heading);
    return {.way = Intent::Towards{(Vec3::UnitZ() + kZoomClimb.lean * lean).normalized()},
            .max_load = fight.load};
  }
};

}  // namespace

SORTIE_DEFINE_MANEUVER(ZoomClimb)

}  // namespace sortie::pilot::wing
