#include "pilot/tactics/state.h"

namespace sortie::pilot {
namespace {

// Fights the chosen target, through its family's manoeuvres.
class Attack final : public State {
 public:
  const char* Applies(Decision& decision, bool /*active*/) const override {
    const Situation& situation = decision.situation;
    const Ship* target = situation.Known(decision.memory.target);
    if (target == nullptr || (decision.vehicle().fights_in_passes && target->grounded()))
      return nullptr;
    if (situation.duty.leader || situation.duty.role == Duty::Role::kFree)
      return situation.duty.reason;
    if (decision.task<Order::Attack>() != nullptr) return "it was ordered to attack";
    const auto* support = decision.task<Order::Support>();
    if (support != nullptr && support->directed == target->handle)
      return "its controller directed it to a target";
    if (decision.task<Order::Engage>() != nullptr) return "it is free to engage and has a target";
    return "an enemy came within the distance at which its order lets it engage";
  }

  Goal Decide(Decision& decision) const override {
    if (decision.task<Order::Hold>() == nullptr) decision.memory.station.reset();
    return {Goal::Fight{decision.memory.target, decision.TravelSpeed()}};
  }

  void GiveUp(Decision& decision) const override {
    decision.memory.given_up = decision.memory.target;
  }

  bool MayEvade(const Decision& decision) const override {
    return !decision.vehicle().is_fighter() && decision.task<Order::Attack>() == nullptr;
  }
};

}  // namespace

SORTIE_DEFINE_STATE(Attack)

}  // namespace sortie::pilot
