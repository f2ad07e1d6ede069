#include "pilot/tactics/state.h"

namespace sortie::pilot {
namespace {

class Follow final : public State {
 public:
  const char* Applies(Decision& decision, bool /*active*/) const override {
    const auto* task = decision.task<Order::Follow>();
    return task != nullptr && decision.situation.Known(task->leader) != nullptr
               ? "it was ordered to follow a ship"
               : nullptr;
  }

  Goal Decide(Decision& decision) const override {
    const Order::Follow& task = *decision.task<Order::Follow>();
    return {Goal::KeepStation{task.leader, task.offset_body, Goal::KeepStation::kBody,
                              decision.TravelSpeed()}};
  }
};

}  // namespace

SORTIE_DEFINE_STATE(Follow)

}  // namespace sortie::pilot
