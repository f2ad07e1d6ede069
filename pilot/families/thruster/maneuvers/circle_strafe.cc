#include "pilot/families/thruster/maneuvers/strafing.h"

namespace sortie::pilot::thruster {
namespace {

struct CircleStrafeTuning {
  // Weights of going round the target and of the present course. Less, and it changes direction for
  // any small gain; more, and it holds its course at the cost of range and room.
  float wish = 0.5F;
  float momentum = 1;
};
constexpr CircleStrafeTuning kCircleStrafe;

// Slides around the target at the standoff distance with the guns on it, or along the street where
// there is no room to.
class CircleStrafe final : public Maneuver {
 public:
  const char* ShouldEnter(Duel& /*duel*/) const override {
    return "the target is in sight at fighting range";
  }

  bool IsDone(const Duel& /*duel*/) const override { return false; }

  Intent Fly(Duel& duel) const override {
    const Vec3 right = duel.situation.RightOf(duel.to_target);
    const float side = duel.situation.motion().velocity.dot(right) < 0 ? -1 : 1;
    return Strafe(duel, {.direction = right * (kCircleStrafe.wish * side),
                         .range_m = duel.standoff_m,
                         .momentum = kCircleStrafe.momentum});
  }
};

}  // namespace

SORTIE_DEFINE_MANEUVER(CircleStrafe)

}  // namespace sortie::pilot::thruster
