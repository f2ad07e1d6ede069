#include "pilot/families/wing/maneuvers/dogfight.h"

namespace sortie::pilot::wing {
namespace {

// The wing loads up more slowly than the aircraft rolls, so with no head start for the pull, all of
// it would come while inverted, and make a dive.
constexpr float kPullS = 0.8F;

// Hauls the nose up and flicks once round at the stall, which throws it off its line.
class SnapRoll final : public Maneuver {
 public:
  Traits traits() const override { return {.kind = kReflex, .rest_s = 20}; }

  const char* ShouldEnter(const Dogfight& fight) const override {
    const auto& threat = fight.threat;
    // Any faster, and the wing could not be stalled within the g limit.
    const bool can_flick = fight.margin() > 1.4F &&
                           fight.path.speed_mps < fight.envelope.corner_mps() &&
                           fight.room_m > fight.SplitDepth();
    return fight.IsTailed() && threat->range_m < 0.7F * threat->reach_m &&
                   threat->off_aim < Radians(12) && can_flick
               ? "an enemy is close on its tail, and about to hit"
               : nullptr;
  }

  bool IsDone(const Dogfight& fight) const override {
    return std::abs(fight.memory.rolled) > Radians(320) || fight.age_s() > 8 ||
           fight.margin() < 1.15F;
  }

  Intent Fly(Dogfight& fight) const override {
    DogfightMemory& memory = fight.memory;
    if (fight.age_s() < kPullS) return {.way = Intent::Lift{fight.path.top}};
    memory.flicked_at_s = fight.now_s;
    if (std::exchange(memory.phase, 1) == 0)
      memory.style.side = Sign(fight.situation.air.rates.x());
    return {.way = Intent::Lift{fight.path.top}, .snap = memory.style.side};
  }
};

}  // namespace

SORTIE_DEFINE_MANEUVER(SnapRoll)

}  // namespace sortie::pilot::wing
