#include "pilot/behavior/behavior.h"

namespace sortie::pilot {
namespace {

// Keeps station on a leader, and faces as it does.
class Follow final : public Behavior {
 public:
  const char* name() const override { return "follow"; }

  const char* Applies(const Situation& situation, Mind& mind, bool /*active*/) const override {
    const auto* task = CurrentTask<Order::Follow>(mind);
    const Ship* leader = task != nullptr ? Find(situation.scene.ships, task->leader) : nullptr;
    return leader != nullptr && leader->present ? "it was ordered to follow a ship" : nullptr;
  }

  Intent Fly(const Situation& situation, Mind& mind) const override {
    const Order::Follow& task = *CurrentTask<Order::Follow>(mind);
    const Ship& leader = *Find(situation.scene.ships, task.leader);
    const float hull_m = situation.vehicle().radius_m;
    const Position from = situation.PositionOf(leader);
    const Vec3 offset = leader.motion.world_from_body * task.offset_body;
    // A station inside a wall is drawn in towards the leader.
    const Vec3 direction = UnitOr(offset, Vec3::UnitX());
    const float open_m = situation.level().Raycast(from, direction, offset.norm() + hull_m);
    const Position station = Moved(from, direction * std::max(0.0F, open_m - hull_m));

    Intent intent = mind.navigator.Steer(situation, {.goal = station,
                                                     .speed_mps = OrderedSpeed(situation, mind),
                                                     .radius_m = hull_m,
                                                     .stop = true,
                                                     .goal_velocity = leader.motion.velocity});
    if (Distance(situation.position(), station) < 4 * hull_m) {
      intent.attitude.facing = Nose(leader.motion.world_from_body);
      intent.dwelling = true;
    }
    return intent;
  }
};

}  // namespace

const Behavior& FollowBehavior() {
  static const Follow kBehavior;
  return kBehavior;
}

}  // namespace sortie::pilot
