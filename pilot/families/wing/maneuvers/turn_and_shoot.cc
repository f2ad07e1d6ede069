#include "pilot/families/wing/maneuvers/dogfight.h"

namespace sortie::pilot::wing {
namespace {

struct TurnAndShootTuning {
  // It starts with the target this near to its path, and within so many Dogfight::near_m. Larger,
  // and it takes the place of the other manoeuvres.
  float start_off_nose = Radians(35);
  float start_ranges = 2.5F;
  // It ends at these multiples of those. Near 1, it starts and ends by turns.
  float end_off_nose_ratio = 1.3F;
  float end_range_ratio = 1.1F;
  // It matches speed within the first angle of the target's tail, with the target within the second
  // of its path. Wider, and it slows for a crossing shot; narrower, and it overshoots.
  float tail_aspect = Radians(84);
  float tail_off_nose = Radians(53);
  // It closes to its standoff in about this time. Shorter, and it overshoots.
  float close_in_s = 6;
  // Of the stall speed. Lower, and a slow target draws it into a stall.
  float least_stall_margin = 1.5F;
};
constexpr TurnAndShootTuning kTurnAndShoot;

// Brings the guns on to the lead by the shortest arc, and holds them there.
class TurnAndShoot final : public Maneuver {
 public:
  Traits traits() const override { return {.kind = kShot, .leeway = 0, .caution = 0}; }

  const char* ShouldEnter(const Dogfight& fight) const override {
    return fight.off_nose < kTurnAndShoot.start_off_nose &&
                   fight.range_m < kTurnAndShoot.start_ranges * fight.near_m
               ? "its target is near its line of fire"
               : nullptr;
  }

  bool IsDone(const Dogfight& fight) const override {
    return fight.off_nose > kTurnAndShoot.end_off_nose_ratio * kTurnAndShoot.start_off_nose ||
           fight.range_m >
               kTurnAndShoot.end_range_ratio * kTurnAndShoot.start_ranges * fight.near_m;
  }

  Intent Fly(Dogfight& fight) const override {
    Intent intent{.way = Intent::Aim{fight.target.handle}, .max_load = fight.load};
    // On its tail, it throttles back so as not to fly past.
    const float spare_m =
        fight.range_m - fight.situation.doctrine.tactics().standoff() * fight.reach_m;
    if (fight.aspect < kTurnAndShoot.tail_aspect &&
        fight.off_nose < (spare_m < 0 ? kPi / 2 : kTurnAndShoot.tail_off_nose)) {
      intent.speed_mps =
          std::max(fight.path.speed_mps - fight.closure_mps + spare_m / kTurnAndShoot.close_in_s,
                   kTurnAndShoot.least_stall_margin * fight.envelope.stall_mps());
    }
    return intent;
  }
};

}  // namespace

SORTIE_DEFINE_MANEUVER(TurnAndShoot)

}  // namespace sortie::pilot::wing
