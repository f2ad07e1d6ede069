#include "pilot/families/thruster/maneuvers/duel.h"

namespace sortie::pilot::thruster {
namespace {

constexpr float kLongestStandS = 8;
constexpr float kShortestStandS = 1.5F;
constexpr float kLeastMoveS = 2;
constexpr float kMostMoveS = 6;

// Stands still for a steady shot, for as long as the pilot's mobility allows, and never under fire.
class HoldAndFire final : public Maneuver {
 public:
  const char* ShouldEnter(Duel& duel) const override {
    const float move_s = std::lerp(kLeastMoveS, kMostMoveS, duel.tactics().mobility());
    if (!CanStand(duel) || duel.situation.Since(duel.memory.stood_at_s) < move_s) return nullptr;
    return "it has a clear shot and nobody is shooting at it";
  }

  bool IsDone(const Duel& duel) const override {
    return !CanStand(duel) ||
           duel.age_s() > std::lerp(kLongestStandS, kShortestStandS, duel.tactics().mobility());
  }

  Intent Fly(Duel& duel) const override {
    duel.memory.stood_at_s = duel.situation.now_s();
    return {.attitude = {.facing = duel.to_target}, .aim_at = duel.target.handle, .dwelling = true};
  }

 private:
  static bool CanStand(const Duel& duel) {
    constexpr float kCalmS = 3;
    return duel.in_sight && duel.screen == nullptr &&
           duel.situation.Since(duel.situation.self.attacked_at_s) > kCalmS &&
           duel.range_m > duel.standoff_m / 3;
  }
};

}  // namespace

SORTIE_DEFINE_MANEUVER(HoldAndFire)

}  // namespace sortie::pilot::thruster
