#include "pilot/families/wing/guidance/airway.h"
#include "pilot/families/wing/maneuvers/dogfight.h"

namespace sortie::pilot::wing {
namespace {

struct PursueTuning {
  // It starts beyond so many Dogfight::near_m, and ends at a share of that. Nearer, and it is not
  // yet aiming when it comes into range.
  float start_ranges = 2.5F;
  float end_share = 0.9F;
  // Longer, and a turn by the target leaves it far out of place.
  float longest_lead_s = 20;
  // A fighter is neither led nor chased for this long after it has turned on the pilot. Shorter,
  // and they race side by side; longer lets one get away.
  float fights_for_s = 8;
  // The lead fades out between these aspects. Higher, and two that meet lead each other.
  float full_lead_aspect = Radians(90);
  float no_lead_aspect = Radians(150);
  // Above this multiple of its best turn speed it pulls more than it can sustain. Lower, and it
  // arrives slow.
  float hard_turn_excess = 1.1F;
  // Within this of the target it steers gently. Wider, and it is slow to come round.
  float gentle_off_nose = Radians(15);
  // It stays above the target by at most the range over this. Lower, and it arrives in a steep
  // dive.
  float height_divisor = 4;
  // It flies so as to close in this time, and at no less than this multiple of its corner speed.
  // Faster, and two that pass keep each other at top speed, where neither can turn.
  float close_in_s = 15;
  float fighting_speed = 1.1F;
};
constexpr PursueTuning kPursue;

// Heads off a distant target, and keeps its height until it is near.
class Pursue final : public Maneuver {
 public:
  Traits traits() const override { return {.kind = kApproach}; }

  const char* ShouldEnter(const Dogfight& fight) const override {
    return fight.range_m > kPursue.start_ranges * fight.near_m ? "its target is far off" : nullptr;
  }

  bool IsDone(const Dogfight& fight) const override {
    return fight.range_m < kPursue.end_share * kPursue.start_ranges * fight.near_m ||
           ClimbToTargetManeuver().ShouldEnter(fight) != nullptr;
  }

  Intent Fly(Dogfight& fight) const override {
    // Two that led each other would end up side by side, so one that comes or turns towards it gets
    // no lead.
    const bool fights = fight.target.vehicle->is_fighter() &&
                        fight.Since(fight.memory.opposed_at_s) < kPursue.fights_for_s;
    const float meeting_s =
        fights ? 0
               : std::min(fight.range_m / (2 * fight.path.speed_mps), kPursue.longest_lead_s) *
                     Ramp(fight.aspect, kPursue.no_lead_aspect, kPursue.full_lead_aspect);
    Position meeting =
        Moved(fight.target.motion.position, Flat(fight.target.mean_velocity) * meeting_s);
    meeting.z() = std::clamp(fight.situation.position().z(), meeting.z(),
                             meeting.z() + fight.range_m / kPursue.height_divisor);
    Intent intent = FlyTo(fight.situation, meeting, fight.reach_m, kFar);
    // It hurries only as much as the chase needs, so as to arrive at a speed that it can turn at.
    intent.speed_mps = std::max(kPursue.fighting_speed * BestTurnSpeed(fight.situation),
                                (fights ? 0 : fight.target.mean_velocity.dot(fight.to_target)) +
                                    (fight.range_m - fight.near_m) / kPursue.close_in_s);
    // It turns as hard as it can without getting slow.
    intent.max_load =
        std::max(intent.max_load,
                 std::min(fight.load, fight.excess() > kPursue.hard_turn_excess
                                          ? kFar
                                          : fight.envelope.SustainedLoad(fight.path.speed_mps)));
    std::get<Intent::Course>(intent.way).gentle = fight.off_nose < kPursue.gentle_off_nose;
    return intent;
  }
};

}  // namespace

SORTIE_DEFINE_MANEUVER(Pursue)

}  // namespace sortie::pilot::wing
