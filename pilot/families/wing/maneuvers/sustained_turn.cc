#include "pilot/families/wing/maneuvers/dogfight.h"

namespace sortie::pilot::wing {
namespace {

constexpr float kSpeedGain = 10;
constexpr float kReviewS = 3;  // It is taken up again unless something else offers by then.

// A level turn at full power, pulling as much as holds the best turn speed.
class SustainedTurn final : public Maneuver {
 public:
  Traits traits() const override {
    return {.kind = kTurn, .styles = kEitherSide | kIdling | kTilted, .caution = 0.008F};
  }

  const char* ShouldEnter(const Dogfight& /*fight*/) const override {
    return "nothing better offers, so it turns as fast as it can keep up";
  }

  bool IsDone(const Dogfight& fight) const override { return fight.age_s() > kReviewS; }

  Intent Fly(Dogfight& fight) const override {
    const float held = fight.envelope.SustainedLoad(fight.path.speed_mps) *
                       (1 + kSpeedGain * (fight.excess() - 1));
    return fight.Turn(0, std::min(std::max(held, 1.4F), fight.load));
  }
};

}  // namespace

SORTIE_DEFINE_MANEUVER(SustainedTurn)

}  // namespace sortie::pilot::wing
