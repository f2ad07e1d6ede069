#include "pilot/behavior/behavior.h"

namespace sortie::pilot {
namespace {

// Stays at a point. It is the state of last resort, so it always applies.
class Hold final : public Behavior {
 public:
  const char* name() const override { return "hold"; }

  const char* Applies(const Situation& /*situation*/, Mind& mind, bool /*active*/) const override {
    if (mind.orders.current() == nullptr) return "it has no orders";
    if (CurrentTask<Order::Hold>(mind) != nullptr) return "it was ordered to hold";
    return CurrentTask<Order::Engage>(mind) != nullptr
               ? "there is no enemy to engage"
               : "the ship in its order has not been seen yet";
  }

  Intent Fly(const Situation& situation, Mind& mind) const override {
    const auto* task = CurrentTask<Order::Hold>(mind);
    if (task != nullptr && task->position) mind.station = task->position;
    const Vehicle& vehicle = situation.vehicle();
    if (!mind.station && situation.forecast.settled_velocity.norm() < 0.02F * vehicle.cruise_mps) {
      mind.station = situation.position();
    }

    Intent intent{.attitude = {.facing = situation.LevelHeading()}, .dwelling = true};
    if (mind.station) {
      intent = mind.navigator.Steer(situation, {.goal = *mind.station,
                                                .speed_mps = OrderedSpeed(situation, mind),
                                                .radius_m = vehicle.radius_m,
                                                .stop = true});
    }
    if (task == nullptr || !task->position) {
      if (mind.navigator.unreachable()) mind.station.reset();
    } else if (mind.navigator.unreachable()) {
      mind.orders.Finish(v1::OUTCOME_UNREACHABLE);
      return intent;
    }
    if (task != nullptr && task->facing && intent.dwelling) intent.attitude.facing = *task->facing;
    return intent;
  }
};

}  // namespace

const Behavior& HoldBehavior() {
  static const Hold kBehavior;
  return kBehavior;
}

}  // namespace sortie::pilot
