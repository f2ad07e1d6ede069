#include "pilot/tactics/state.h"
#include "pilot/weapon/stores.h"

namespace sortie::pilot {
namespace {

// Attacks something on the ground, or looks for that in an area.
class Strike final : public State {
 public:
  const char* Applies(Decision& decision, bool active) const override {
    if (!decision.vehicle().strikes) return nullptr;
    if (LoadoutAgainst(decision.situation, decision.memory.target))
      return decision.situation.duty.reason;
    if (active && decision.craft.IsCommitted()) return "it has a pass to finish";
    const auto* task = decision.task<Order::Strike>();
    return task != nullptr && task->radius_m > 0
               ? "it was ordered to attack what it finds in an area"
               : nullptr;
  }

  Goal Decide(Decision& decision) const override {
    decision.memory.station.reset();
    Goal::Strike strike{.target = decision.memory.target,
                        .may_give_up = decision.order() != nullptr};
    if (const auto* task = decision.task<Order::Strike>()) {
      const double height_m =
          std::max<double>(task->height_m, decision.situation.position().z() - task->position.z());
      strike.search = {task->position + Position::UnitZ() * height_m, task->radius_m / 2,
                       decision.TravelSpeed()};
    }
    return {strike};
  }

  void GiveUp(Decision& decision) const override {
    decision.memory.orders->Finish(v1::OUTCOME_UNREACHABLE);
  }

  bool MayEvade(const Decision& decision) const override {
    return !decision.craft.MustFlyStraight();
  }
};

}  // namespace

SORTIE_DEFINE_STATE(Strike)

}  // namespace sortie::pilot
