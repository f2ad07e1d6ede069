#include "pilot/families/wing/maneuvers/dogfight.h"

namespace sortie::pilot::wing {
namespace {

struct SnapRollTuning {
  // It starts above this multiple of the stall speed, and ends below the second. Lower, and it ends
  // in a spin.
  float start_stall_margin = 1.4F;
  float end_stall_margin = 1.15F;
  // The enemy is within so many of its reaches, and aims this near. Looser, and it throws away
  // speed before it must.
  float start_reaches = 0.7F;
  float start_off_aim = Radians(12);
  // The wing loads up more slowly than the aircraft rolls, so with no head start for the pull, all
  // of it would come while inverted, and make a dive.
  float pull_s = 0.8F;
  // It ends after this much roll, or time. More, and it rolls on past upright.
  float end_roll = Radians(320);
  float longest_s = 8;
};
constexpr SnapRollTuning kSnapRoll;

// Hauls the nose up and flicks once round at the stall, which throws it off its line.
class SnapRoll final : public Maneuver {
 public:
  Traits traits() const override {
    return {.kind = kReflex,
            .rest_s = 20,
            .either_side = true,
            .leeway = 0,
            .prelude_s = 2 * kSnapRoll.pull_s};
  }

  const char* ShouldEnter(const Dogfight& fight) const override {
    const auto& threat = fight.threat;
    // Any faster, and the wing could not be stalled within the g limit.
    const bool can_flick = fight.margin() > kSnapRoll.start_stall_margin &&
                           fight.path.speed_mps < fight.envelope.corner_mps() &&
                           fight.room_m > fight.SplitDepth();
    return fight.IsTailed() && threat->range_m < kSnapRoll.start_reaches * threat->reach_m &&
                   threat->off_aim < kSnapRoll.start_off_aim && can_flick
               ? "an enemy is close on its tail, and about to hit"
               : nullptr;
  }

  bool IsDone(const Dogfight& fight) const override {
    return std::abs(fight.memory.rolled) > kSnapRoll.end_roll ||
           fight.age_s() > kSnapRoll.longest_s || fight.margin() < kSnapRoll.end_stall_margin;
  }

  Intent Fly(Dogfight& fight) const override {
    DogfightMemory& memory = fight.memory;
    if (fight.age_s() < kSnapRoll.pull_s) return {.way = Intent::Lift{fight.path.top}};
    memory.flicked_at_s = fight.now_s;
    if (std::exchange(memory.phase, 1) == 0 && !memory.is_foreseen)
      memory.style.side = Sign(fight.situation.air.rates.x());
    return {.way = Intent::Lift{fight.path.top}, .snap = memory.style.side};
  }
};

}  // namespace

SORTIE_DEFINE_MANEUVER(SnapRoll)

}  // namespace sortie::pilot::wing
