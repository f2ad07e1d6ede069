#include "pilot/maneuver/air/dogfight.h"

namespace sortie::pilot {
namespace {

// Hauls the wing into a stall and flicks it round once, which throws it off its line and sheds speed.
class SnapRoll final : public AirManeuver {
 public:
  const char* name() const override { return "snap_roll"; }

  const char* ShouldEnter(const Dogfight& fight) const override {
const auto& threat = fight.threat;
// Any faster, and the wing could not be stalled within the g limit.
const bool can_flick = fight.margin() > 1.4F && fight.path.speed_mps < 0.9F * fight.envelope.corner_mps();
return fight.IsTailed() && threat->range_m < 0.4F * threat->reach_m && threat->off_aim < Radians(12) && can_flick && fight.room_m > fight.SplitDepth()
 ? "an enemy is close on its tail, and about to hit" : nullptr;
  }

  bool IsDone(const Dogfight& fight) const override {
return std::abs(fight.memory.rolled) > Radians(320) || fight.age_s() > 8 || fight.margin() < 1.1F;
  }

  FlightIntent Fly(Dogfight& fight) const override {
fight.memory.flicked_at_s = fight.situation.now_s();
if (fight.memory.phase == 0) {
  fight.memory.side = Sign(fight.situation.aloft->air.rates.x());
  fight.NextPhase();
}
return {.way = FlightIntent::Lift{fight.path.top}, .snap = fight.memory.side};
  }
};

}  // namespace

const AirManeuver& SnapRollManeuver() {
  static const SnapRoll kManeuver;
  return kManeuver;
}

}  // namespace sortie::pilot
