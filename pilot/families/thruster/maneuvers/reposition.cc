#include "pilot/families/thruster/maneuvers/duel.h"
#include "pilot/sense/spots.h"

namespace sortie::pilot::thruster {
namespace {

struct RepositionTuning {
  // It starts only this soon after losing sight. Longer tries for a target that has moved well on.
  float just_lost_s = 0.8F;
  // Between searches for a spot. Shorter costs more rays; longer leaves more to pursuit.
  float search_every_s = 2;
  // Shorter gives up before the spot is reached; longer puts off the pursuit.
  float longest_s = 2.5F;
};
constexpr RepositionTuning kReposition;

// Slips to a nearby spot with a clear line, guns ready, when the target has just gone behind
// something.
class Reposition final : public Maneuver {
 public:
  const char* ShouldEnter(Duel& duel) const override {
    const Situation& situation = duel.situation;
    if (situation.HasLine(situation.position(), duel.target_position) || !duel.in_reach ||
        duel.memory.maneuver == &PursueManeuver() ||
        situation.Since(duel.memory.saw_target_at_s) > kReposition.just_lost_s ||
        situation.Since(duel.memory.sought_spot_at_s) < kReposition.search_every_s) {
      return nullptr;
    }
    duel.memory.sought_spot_at_s = situation.now_s();
    const std::optional<Position> spot = FindSpot(situation, duel.target, Sight::kInSight);
    if (!spot) return nullptr;
    duel.memory.spot = *spot;
    return "a wall came between them, and there is a clear line close by";
  }

  bool IsDone(const Duel& duel) const override {
    return duel.in_sight || duel.age_s() > kReposition.longest_s ||
           !duel.situation.HasLine(duel.memory.spot, duel.target_position);
  }

  Intent Fly(Duel& duel) const override {
    Intent intent = FlyDirect(
        duel.situation, {.goal = duel.memory.spot,
                         .speed_mps = std::min(duel.speed_mps, duel.situation.vehicle().cruise_mps),
                         .radius_m = duel.situation.vehicle().radius_m});
    intent.aim_at = duel.target.handle;
    return intent;
  }
};

}  // namespace

SORTIE_DEFINE_MANEUVER(Reposition)

}  // namespace sortie::pilot::thruster
