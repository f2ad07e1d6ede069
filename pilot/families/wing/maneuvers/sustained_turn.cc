#include "pilot/families/wing/maneuvers/dogfight.h"

namespace sortie::pilot::wing {
namespace {

struct SustainedTurnTuning {
  // The share of load that it adds for each share of excess speed. Lower, and the speed drifts;
  // higher, and the load hunts.
  float speed_gain = 10;
  // In g. Lower, and it stops turning while it is slow.
  float least_load = 1.4F;
  // It is taken up again unless something else offers by then. Longer, and it misses a better turn.
  float review_s = 3;
};
constexpr SustainedTurnTuning kSustainedTurn;

// A level turn at full power, pulling as much as holds the best turn speed.
class SustainedTurn final : public Maneuver {
 public:
  Traits traits() const override { return {.kind = kTurn, .either_side = true}; }

  const char* ShouldEnter(const Dogfight& /*fight*/) const override {
    return "nothing better offers, so it turns as fast as it can keep up";
  }

  bool IsDone(const Dogfight& fight) const override {
    return fight.age_s() > kSustainedTurn.review_s;
  }

  Intent Fly(Dogfight& fight) const override {
    const float held = fight.envelope.SustainedLoad(fight.path.speed_mps) *
                       (1 + kSustainedTurn.speed_gain * (fight.excess() - 1));
    return fight.Turn(0, std::min(std::max(held, kSustainedTurn.least_load), fight.load));
  }
};

}  // namespace

SORTIE_DEFINE_MANEUVER(SustainedTurn)

}  // namespace sortie::pilot::wing
