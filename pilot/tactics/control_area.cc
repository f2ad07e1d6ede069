#include "pilot/tactics/behavior.h"

namespace sortie::pilot {
namespace {

// A forward air controller keeps its area in sight. What it says is in mission/air_control.cc.
class ControlArea final : public Behavior {
 public:
  const char* name() const override { return "control_area"; }

  const char* Applies(const Situation& /*situation*/, Mind& mind, bool /*active*/) const override {
    return CurrentTask<Order::ControlArea>(mind) != nullptr
               ? "it was ordered to watch an area, and to direct others there"
               : nullptr;
  }

  Intent Fly(const Situation& situation, Mind& mind) const override {
    return mind.navigator.Steer(situation, {.goal = CurrentTask<Order::ControlArea>(mind)->position,
                                            .speed_mps = OrderedSpeed(situation, mind),
                                            .radius_m = situation.vehicle().radius_m,
                                            .stop = true});
  }

  FlightIntent FlyWinged(const Situation& situation, Mind& mind) const override {
    const Order::ControlArea& area = *CurrentTask<Order::ControlArea>(mind);
    return Circle(situation, area.position, area.radius_m / 2, OrderedSpeed(situation, mind));
  }
};

}  // namespace

const Behavior& ControlAreaBehavior() {
  static const ControlArea kBehavior;
  return kBehavior;
}

}  // namespace sortie::pilot
