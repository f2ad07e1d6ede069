#include "pilot/tactics/state.h"

namespace sortie::pilot {
namespace {

// Stays at a point. It is the state of last resort, so it always applies.
class Hold final : public State {
 public:
  const char* Applies(Decision& decision, bool /*active*/) const override {
    const Situation& situation = decision.situation;
    const Order* order = decision.order();
    if (situation.under_fire() && decision.vehicle().hovers)
      return "it is to stay near here, but weaves because it is being shot at";
    if (decision.memory.target && !situation.doctrine.states().off().empty())
      return "its doctrine has switched off the state that would fight its target";
    if (situation.duty.role == Duty::Role::kFree)
      return "it has broken formation, and has no target";
    if (order == nullptr) return "it has no orders";
    if (order->awaits_frame) return "the ship that its order moves with has had no state yet";
    if (order->is<Order::Hold>()) return "it was ordered to hold";
    if (order->is<Order::Support>()) return "it is waiting for its controller to give it a target";
    if (order->is<Order::TakeOff>() || order->is<Order::Land>())
      return "it is waiting for the rest of its squad";
    if (order->is<Order::Regroup>()) return "it is waiting for its squad to form";
    if (order->is<Order::Strike>() || order->is<Order::Engage>() ||
        order->is<Order::CoverLeader>() || order->is<Order::Break>() || order->is<Order::Attack>())
      return situation.duty.reason;
    return order->subject() && situation.Frame(order->subject()) == nullptr
               ? "the ship in its order has not been seen yet"
               : "its doctrine has switched off the state that its order needs";
  }

  Goal Decide(Decision& decision) const override {
    const auto* hold = decision.task<Order::Hold>();
    const auto* support = decision.task<Order::Support>();
    const float speed_mps = decision.TravelSpeed();
    TacticalMemory& memory = decision.memory;
    const Ships& ships = decision.situation.scene.ships;
    const Ship* frame = hold != nullptr ? Find(ships, decision.order()->frame) : nullptr;
    if (hold != nullptr && hold->position) {
      memory.Stay(*hold->position, frame);
    } else if (support != nullptr && support->position) {
      memory.Stay(*support->position, nullptr);
    } else if (frame != nullptr && !memory.station) {
      memory.Stay(decision.situation.position(), frame);
    } else if (!memory.station) {
      memory.station = decision.craft.PlaceToHold(speed_mps);
    }
    Goal::Hold goal{memory.station,
                    hold != nullptr ? decision.Oriented(hold->facing) : std::nullopt, speed_mps};
    if (const Ship* moored = memory.is_moored() ? Find(ships, memory.mooring.frame) : nullptr) {
      goal.point = memory.station = memory.mooring.station =
          moored->motion.PointAt(memory.mooring.place);
      goal.drift = decision.DriftOf(*moored, *goal.point);
      if (hold == nullptr) goal.speed_mps = decision.vehicle().top_speed_mps;
    }
    return {goal};
  }

  void GiveUp(Decision& decision) const override {
    const auto* hold = decision.task<Order::Hold>();
    if (hold != nullptr && hold->position) {
      decision.memory.orders->Finish(v1::OUTCOME_UNREACHABLE);
    } else {
      decision.memory.station.reset();
    }
  }
};

}  // namespace

SORTIE_DEFINE_STATE(Hold)

}  // namespace sortie::pilot
