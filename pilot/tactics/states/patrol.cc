#include "pilot/tactics/state.h"

namespace sortie::pilot {
namespace {

class Patrol final : public State {
 public:
  const char* Applies(Decision& decision, bool /*active*/) const override {
    return decision.task<Order::Patrol>() != nullptr ? "it was ordered to patrol" : nullptr;
  }

  Goal Decide(Decision& decision) const override {
    const Order::Patrol& task = *decision.task<Order::Patrol>();
    const bool stays = task.points.size() == 1;
    if (stays && task.laps == 0 && !decision.vehicle().hovers)
      return {Goal::Orbit{task.next_point(), 0, decision.TravelSpeed()}};
    return {Goal::Reach{.point = task.next_point(),
                        .speed_mps = decision.TravelSpeed(),
                        .radius_m = task.radius_m,
                        .stops = stays,
                        .drift = decision.DriftAt(task.next_point())}};
  }

  void GiveUp(Decision& decision) const override {
    decision.memory.orders->PassPoint(/*reached=*/false);
  }
};

}  // namespace

SORTIE_DEFINE_STATE(Patrol)

}  // namespace sortie::pilot
