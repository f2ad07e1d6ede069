#include "pilot/families/wing/guidance/airway.h"
#include "pilot/families/wing/maneuvers/dogfight.h"

namespace sortie::pilot::wing {
namespace {

constexpr float kPursuitRanges = 2.5F;
constexpr float kLeadS = 20;

// Heads off a distant target, and keeps its height until it is near.
class Pursue final : public Maneuver {
 public:
  Traits traits() const override { return {.kind = kApproach}; }

  const char* ShouldEnter(const Dogfight& fight) const override {
    return fight.range_m > kPursuitRanges * fight.near_m ? "its target is far off" : nullptr;
  }

  bool IsDone(const Dogfight& fight) const override {
    return fight.range_m < 0.9F * kPursuitRanges * fight.near_m ||
           ClimbToTargetManeuver().ShouldEnter(fight) != nullptr;
  }

  Intent Fly(Dogfight& fight) const override {
    // Two that led each other would end up side by side, so one that comes towards it gets no lead.
    const float meeting_s = std::min(fight.range_m / (2 * fight.path.speed_mps), kLeadS) *
                            Ramp(fight.aspect, Radians(150), Radians(90));
    Position decision =
        Moved(fight.target.motion.position, Flat(fight.target.mean_velocity) * meeting_s);
    decision.z() =
        std::clamp(fight.situation.position().z(), decision.z(), decision.z() + fight.range_m / 4);
    Intent intent = FlyTo(fight.situation, decision, fight.reach_m, kFar);
    // It turns as hard as it can without getting slow.
    intent.max_load =
        std::max(intent.max_load,
                 std::min(fight.load, fight.excess() > 1.1F
                                          ? kFar
                                          : fight.envelope.SustainedLoad(fight.path.speed_mps)));
    std::get<Intent::Course>(intent.way).gentle = fight.off_nose < Radians(15);
    return intent;
  }
};

}  // namespace

SORTIE_DEFINE_MANEUVER(Pursue)

}  // namespace sortie::pilot::wing
