#include "pilot/maneuver/air/dogfight.h"
#include "pilot/navigate/air/airway.h"

namespace sortie::pilot {
namespace {

constexpr float kRanges = 3.2F;
constexpr float kLeadS = 20;

// Heads off a distant target, and keeps its height until it is near.
class AirPursue final : public AirManeuver {
 public:
  const char* name() const override { return "pursue"; }

  const char* ShouldEnter(const Dogfight& fight) const override {
return fight.range_m > kRanges * fight.reach_m ? "its target is far off" : nullptr;
  }

  bool IsDone(const Dogfight& fight) const override {
return fight.range_m < 0.8F * kRanges * fight.reach_m || ClimbToTargetManeuver().ShouldEnter(fight) != nullptr;
  }

  FlightIntent Fly(Dogfight& fight) const override {
const float meeting_s = std::min(fight.range_m / std::max(fight.closure_mps, fight.path.speed_mps), kLeadS);
Position meeting = Moved(fight.target.motion.position, Flat(fight.target.mean_velocity) * meeting_s);
meeting.z() = std::clamp(fight.situation.position().z(), meeting.z(), meeting.z() + fight.range_m / 4);
FlightIntent intent = FlyTo(fight.situation, meeting, fight.reach_m, kFar);
intent.max_load = std::max(intent.max_load, std::min(fight.load, fight.envelope.SustainedLoad(fight.path.speed_mps)));
return intent;
  }
};

}  // namespace

const AirManeuver& AirPursueManeuver() {
  static const AirPursue kManeuver;
  return kManeuver;
}

}  // namespace sortie::pilot
