#include "pilot/tactics/state.h"

namespace sortie::pilot {
namespace {

// The host hands down the goal itself.
class Steer final : public State {
 public:
  const char* Applies(Decision& decision, bool /*active*/) const override {
    return decision.task<Order::Steer>() != nullptr ? "its host has given it a velocity to fly"
                                                    : nullptr;
  }

  Goal Decide(Decision& decision) const override {
    const Situation& situation = decision.situation;
    const Order::Steer& task = *decision.task<Order::Steer>();
    const Ship* mark = situation.Known(task.aim_at);
    if (mark != nullptr && !situation.scene.AreAllies(situation.self, *mark))
      decision.memory.target = task.aim_at;
    decision.memory.station.reset();
    return {Goal::Velocity{Limited(decision.Oriented(task.velocity), decision.order()->speed_mps) +
                               decision.DriftAt(situation.position()),
                           decision.Oriented(task.facing), task.aim_at}};
  }

  bool MayEvade(const Decision& /*decision*/) const override { return false; }
};

}  // namespace

SORTIE_DEFINE_STATE(Steer)

}  // namespace sortie::pilot
