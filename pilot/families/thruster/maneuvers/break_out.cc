#include "pilot/families/thruster/maneuvers/strafing.h"

namespace sortie::pilot::thruster {
namespace {

struct BreakOutTuning {
  // Limits on how long it lasts. Shorter turns back while still among them; longer keeps running
  // from enemies that follow.
  float shortest_s = 1.5F;
  float longest_s = 6;
  // Hysteresis: it ends below this share of the spread that starts it. Near 1, it starts again at
  // once.
  float exit_share = 0.7F;
  // Weights of the way out and of the present course, against a strafe's usual 1. With less of the
  // first or more of the second, it goes on circling; much more of the first ignores walls.
  float wish = 4;
  float momentum = 0.3F;
};
constexpr BreakOutTuning kBreakOut;

// Leaves by the widest opening, with the guns on the target, until the enemies are all on one side.
class BreakOut final : public Maneuver {
 public:
  const char* ShouldEnter(Duel& duel) const override {
    if (duel.Surroundedness() <= 1) return nullptr;
    duel.memory.way_out = duel.ring.way_out;
    return "it is outnumbered, with enemies on several sides";
  }

  bool IsDone(const Duel& duel) const override {
    return duel.age_s() > kBreakOut.longest_s ||
           (duel.age_s() > kBreakOut.shortest_s && duel.Surroundedness() < kBreakOut.exit_share);
  }

  Intent Fly(Duel& duel) const override {
    return Strafe(duel, {.direction = duel.memory.way_out * kBreakOut.wish,
                         .range_m = std::max(duel.range_m, duel.standoff_m),
                         .momentum = kBreakOut.momentum});
  }
};

}  // namespace

SORTIE_DEFINE_MANEUVER(BreakOut)

}  // namespace sortie::pilot::thruster
