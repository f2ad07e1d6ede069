#include "pilot/families/thruster/maneuvers/strafing.h"

namespace sortie::pilot::thruster {
namespace {

constexpr float kShortestS = 1.5F;
constexpr float kLongestBreakOutS = 6;
constexpr float kCalmShare = 0.7F;  // Of the spread that starts it.
constexpr float kWish = 4;

// Leaves by the widest opening, with the guns on the target, until the enemies are all on one side.
class BreakOut final : public Maneuver {
 public:
  const char* ShouldEnter(Duel& duel) const override {
    if (duel.Surroundedness() <= 1) return nullptr;
    duel.memory.way_out = duel.ring.way_out;
    return "it is outnumbered, with enemies on several sides";
  }

  bool IsDone(const Duel& duel) const override {
    return duel.age_s() > kLongestBreakOutS ||
           (duel.age_s() > kShortestS && duel.Surroundedness() < kCalmShare);
  }

  Intent Fly(Duel& duel) const override {
    return Strafe(duel, {.direction = duel.memory.way_out * kWish,
                         .range_m = std::max(duel.range_m, duel.standoff_m),
                         .momentum = 0.3F});
  }
};

}  // namespace

SORTIE_DEFINE_MANEUVER(BreakOut)

}  // namespace sortie::pilot::thruster
