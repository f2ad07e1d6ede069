#include "pilot/families/wing/maneuvers/dogfight.h"

namespace sortie::pilot {
namespace {

constexpr float kZoomExcess = 1.55F;
constexpr float kTopMargin = 1.6F;

// Stands the aircraft on its tail, to keep as height the speed that it cannot turn with.
class ZoomClimb final : public AirManeuver {
 public:
  const char* name() const override { return "zoom_climb"; }

  const char* ShouldEnter(const Dogfight& fight) const override {
    return fight.HasOvershot() && fight.excess() > kZoomExcess
               ? "it has flown past its target with far too much speed"
               : nullptr;
  }

  bool IsDone(const Dogfight& fight) const override {
    return fight.margin() < kTopMargin || fight.age_s() > 20;
  }

  FlightIntent Fly(Dogfight& fight) const override {
    // Leaning a little towards the target saves a roll at the top.
    const Vec3 lean = UnitOr(Flat(fight.to_target), fight.memory.heading);
    return {.way = FlightIntent::Towards{(Vec3::UnitZ() + 0.15F * lean).normalized()},
            .max_load = fight.load};
  }
};

}  // namespace

const AirManeuver& ZoomClimbManeuver() {
  static const ZoomClimb kManeuver;
  return kManeuver;
}

}  // namespace sortie::pilot
