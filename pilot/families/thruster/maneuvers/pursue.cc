#include "pilot/families/thruster/maneuvers/duel.h"

namespace sortie::pilot::thruster {
namespace {

struct PursueTuning {
  // A target has to be hidden for this long to be pursued, and look set to stay in sight as long to
  // end that. Shorter leaves the route for a target that shows for a moment in a gap.
  float out_of_sight_s = 0.3F;
  // It leads the target by the flight time over the divisor, up to a limit. More lead is thrown
  // further off by a turn; less ends in a tail chase.
  float lead_divisor = 2;
  float longest_lead_s = 3.0F;
  // It aims from this share of its longest range. More turns the nose off the path before it can
  // hit.
  float aim_range_share = 0.9F;
};
constexpr PursueTuning kPursue;

// Flies to the target by whatever route there is.
class Pursue final : public Maneuver {
 public:
  const char* ShouldEnter(Duel& duel) const override {
    if (!duel.in_reach) return "the target is out of range";
    const bool lost = duel.situation.Since(duel.memory.saw_target_at_s) > kPursue.out_of_sight_s;
    return lost ? "the target is out of sight" : nullptr;
  }

  bool IsDone(const Duel& duel) const override {
    const Position soon =
        Moved(duel.situation.position(), duel.situation.motion().velocity * kPursue.out_of_sight_s);
    return duel.in_sight && duel.in_reach && duel.situation.HasLine(soon, duel.target_position);
  }

  Intent Fly(Duel& duel) const override {
    // In the open it heads for where the target will be; among walls that may be inside one.
    const float lead_s =
        std::min(duel.range_m / duel.speed_mps / kPursue.lead_divisor, kPursue.longest_lead_s);
    Position goal = Moved(duel.target_position, duel.target.motion.velocity * lead_s);
    if (!duel.in_sight || !duel.situation.level().Sees(duel.target_position, goal)) {
      goal = duel.target_position;
    }
    Intent intent = duel.navigator.Steer(
        duel.situation,
        {.goal = goal,
         .speed_mps = duel.ApproachSpeed(),
         .radius_m = duel.part.radius_m,
         // A part of a ship is reached by a way round that, which moves with it.
         .goal_velocity = duel.target.parent ? duel.target.motion.velocity : Vec3::Zero()});
    // It looks for a ship that it cannot see where that should be.
    const bool unseen = !duel.situation.CanAimAt(duel.target) && duel.in_reach &&
                        duel.situation.HasLine(duel.situation.position(), duel.target_position);
    if (unseen) intent.attitude.facing = duel.to_target;
    const float aim_from_m = duel.situation.vehicle().longest_range_m * kPursue.aim_range_share;
    if (duel.in_sight && (duel.in_reach || duel.range_m < aim_from_m))
      intent.aim_at = duel.target.handle;
    intent.closes = true;
    return intent;
  }
};

}  // namespace

SORTIE_DEFINE_MANEUVER(Pursue)

}  // namespace sortie::pilot::thruster
