#include "pilot/families/thruster/maneuvers/duel.h"

namespace sortie::pilot::thruster {
namespace {

struct HoldAndFireTuning {
  // How long it stands, at a mobility of 0 and of 1. Longer gives steadier shots, and an easier
  // target.
  float longest_stand_s = 8;
  float shortest_stand_s = 1.5F;
  // How long it moves between stands, likewise. Shorter, and it has hardly left the old spot.
  float least_move_s = 2;
  float most_move_s = 6;
  // Since it was last attacked. Shorter stops between an enemy's bursts.
  float calm_s = 3;
  // It does not stand nearer than the standoff distance over this. Higher lets a target come close.
  float nearest_divisor = 3;
};
constexpr HoldAndFireTuning kHoldAndFire;

// Stands still for a steady shot, for as long as the pilot's mobility allows, and never under fire.
class HoldAndFire final : public Maneuver {
 public:
  const char* ShouldEnter(Duel& duel) const override {
    const float move_s =
        std::lerp(kHoldAndFire.least_move_s, kHoldAndFire.most_move_s, duel.tactics().mobility());
    if (!CanStand(duel) || duel.situation.Since(duel.memory.stood_at_s) < move_s) return nullptr;
    return "it has a clear shot and nobody is shooting at it";
  }

  bool IsDone(const Duel& duel) const override {
    return !CanStand(duel) ||
           duel.age_s() > std::lerp(kHoldAndFire.longest_stand_s, kHoldAndFire.shortest_stand_s,
                                    duel.tactics().mobility());
  }

  Intent Fly(Duel& duel) const override {
    duel.memory.stood_at_s = duel.situation.now_s();
    return {.attitude = {.facing = duel.to_target}, .aim_at = duel.target.handle, .dwelling = true};
  }

 private:
  static bool CanStand(const Duel& duel) {
    return duel.in_sight && duel.screen == nullptr &&
           duel.situation.Since(duel.situation.self.attacked_at_s) > kHoldAndFire.calm_s &&
           duel.range_m > duel.standoff_m / kHoldAndFire.nearest_divisor;
  }
};

}  // namespace

SORTIE_DEFINE_MANEUVER(HoldAndFire)

}  // namespace sortie::pilot::thruster
