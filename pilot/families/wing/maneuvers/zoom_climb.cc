#include "pilot/families/wing/maneuvers/dogfight.h"

namespace sortie::pilot::wing {
namespace {

constexpr float kZoomExcess = 1.55F;
constexpr float kTopMargin = 1.6F;

// Stands the aircraft on its tail, to keep as height the speed that it cannot turn with.
class ZoomClimb final : public Maneuver {
 public:
  Traits traits() const override { return {.kind = kEnergy, .rest_s = 2}; }

  const char* ShouldEnter(const Dogfight& fight) const override {
    return fight.HasOvershot() && fight.excess() > kZoomExcess
               ? "it has flown past its target with far too much speed"
               : nullptr;
  }

  bool IsDone(const Dogfight& fight) const override {
    return fight.margin() < kTopMargin || fight.age_s() > 20;
  }

  Intent Fly(Dogfight& fight) const override {
    // Leaning a little towards the target saves a roll at the top.
    const Vec3 lean = UnitOr(Flat(fight.to_target), fight.memory.heading);
    return {.way = Intent::Towards{(Vec3::UnitZ() + 0.15F * lean).normalized()},
            .max_load = fight.load};
  }
};

}  // namespace

SORTIE_DEFINE_MANEUVER(ZoomClimb)

}  // namespace sortie::pilot::wing
