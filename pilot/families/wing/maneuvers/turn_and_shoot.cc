#include "pilot/families/wing/maneuvers/dogfight.h"

namespace sortie::pilot::wing {
namespace {

constexpr float kNear = Radians(35);
constexpr float kTurningRanges = 2.5F;
constexpr float kCloseInS = 6;

// Brings the guns on to the lead by the shortest arc, and holds them there.
class TurnAndShoot final : public Maneuver {
 public:
  Traits traits() const override { return {.kind = kShot}; }

  const char* ShouldEnter(const Dogfight& fight) const override {
    return fight.off_nose < kNear && fight.range_m < kTurningRanges * fight.near_m
               ? "its target is near its line of fire"
               : nullptr;
  }

  bool IsDone(const Dogfight& fight) const override {
    return fight.off_nose > 1.3F * kNear || fight.range_m > 1.1F * kTurningRanges * fight.near_m;
  }

  Intent Fly(Dogfight& fight) const override {
    Intent intent{.way = Intent::Aim{fight.target.handle}, .max_load = fight.load};
    // On its tail, it throttles back so as not to fly past.
    if (fight.aspect < Radians(50) && fight.off_nose < kNear) {
      const float spare_m =
          fight.range_m - fight.situation.doctrine.tactics().standoff() * fight.reach_m;
      intent.speed_mps = std::max(fight.path.speed_mps - fight.closure_mps + spare_m / kCloseInS,
                                  1.5F * fight.envelope.stall_mps());
    }
    return intent;
  }
};

}  // namespace

SORTIE_DEFINE_MANEUVER(TurnAndShoot)

}  // namespace sortie::pilot::wing
