#include "pilot/families/thruster/guidance/round_hulls.h"
#include "pilot/tactics/behavior.h"

namespace sortie::pilot {
namespace {

class GoTo final : public Behavior {
 public:
  const char* name() const override { return "go_to"; }

  const char* Applies(const Situation& /*situation*/, Mind& mind, bool /*active*/) const override {
    return CurrentTask<Order::GoTo>(mind) != nullptr ? "it was ordered to a point" : nullptr;
  }

  Intent Fly(const Situation& situation, Mind& mind) const override {
    const Order::GoTo& task = *CurrentTask<Order::GoTo>(mind);
    const Intent intent =
        mind.navigator.Steer(situation, {.goal = task.position,
                                         .speed_mps = OrderedSpeed(situation, mind),
                                         .radius_m = task.radius_m,
                                         .stop = !task.fly_through && mind.orders->size() == 1});
    if (IsOutOfReach(mind) || IsBuried(situation, task.position, task.radius_m))
      mind.orders->Finish(v1::OUTCOME_UNREACHABLE);
    return intent;
  }

  FlightIntent FlyWinged(const Situation& situation, Mind& mind) const override {
    const Order::GoTo& task = *CurrentTask<Order::GoTo>(mind);
    const FlightIntent intent =
        FlyTo(situation, task.position, task.radius_m, OrderedSpeed(situation, mind));
    if (mind.progress.IsHopeless(situation, task.position, task.radius_m))
      mind.orders->Finish(v1::OUTCOME_UNREACHABLE);
    return intent;
  }
};

}  // namespace

const Behavior& GoToBehavior() {
  static const GoTo kBehavior;
  return kBehavior;
}

}  // namespace sortie::pilot
