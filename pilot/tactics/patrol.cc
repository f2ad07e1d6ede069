#include "pilot/families/thruster/guidance/round_hulls.h"
#include "pilot/tactics/behavior.h"

namespace sortie::pilot {
namespace {

class Patrol final : public Behavior {
 public:
  const char* name() const override { return "patrol"; }

  const char* Applies(const Situation& /*situation*/, Mind& mind, bool /*active*/) const override {
    return CurrentTask<Order::Patrol>(mind) != nullptr ? "it was ordered to patrol" : nullptr;
  }

  Intent Fly(const Situation& situation, Mind& mind) const override {
    const Order::Patrol& task = *CurrentTask<Order::Patrol>(mind);
    const Intent intent =
        mind.navigator.Steer(situation, {.goal = task.next_point(),
                                         .speed_mps = OrderedSpeed(situation, mind),
                                         .radius_m = task.radius_m,
                                         .stop = task.points.size() == 1});
    if (IsOutOfReach(mind) || IsBuried(situation, task.next_point(), task.radius_m))
      mind.orders->PassPoint(/*reached=*/false);
    return intent;
  }

  FlightIntent FlyWinged(const Situation& situation, Mind& mind) const override {
    const Order::Patrol& task = *CurrentTask<Order::Patrol>(mind);
    const float speed_mps = OrderedSpeed(situation, mind);
    if (task.points.size() == 1 && task.laps == 0)
      return Circle(situation, task.next_point(), 0, speed_mps);
    const FlightIntent intent = FlyTo(situation, task.next_point(), task.radius_m, speed_mps);
    if (mind.progress.IsHopeless(situation, task.next_point(), task.radius_m))
      mind.orders->PassPoint(/*reached=*/false);
    return intent;
  }
};

}  // namespace

const Behavior& PatrolBehavior() {
  static const Patrol kBehavior;
  return kBehavior;
}

}  // namespace sortie::pilot
