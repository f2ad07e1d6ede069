#include "pilot/tactics/state.h"

namespace sortie::pilot {
namespace {

class GoTo final : public State {
 public:
  const char* Applies(Decision& decision, bool /*active*/) const override {
    return decision.task<Order::GoTo>() != nullptr ? "it was ordered to a point" : nullptr;
  }

  Goal Decide(Decision& decision) const override {
    const Order::GoTo& task = *decision.task<Order::GoTo>();
    return {Goal::Reach{.point = task.position,
                        .speed_mps = decision.TravelSpeed(),
                        .radius_m = task.radius_m,
                        .stops = !task.fly_through && decision.memory.orders->size() == 1,
                        .drift = decision.DriftAt(task.position)}};
  }

  void GiveUp(Decision& decision) const override {
    decision.memory.orders->Finish(v1::OUTCOME_UNREACHABLE);
  }
};

}  // namespace

SORTIE_DEFINE_STATE(GoTo)

}  // namespace sortie::pilot
