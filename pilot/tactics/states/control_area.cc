#include "pilot/tactics/state.h"

namespace sortie::pilot {
namespace {

// A forward air controller keeps its area in sight. What it says is in squad/air_control.cc.
class ControlArea final : public State {
 public:
  const char* Applies(Decision& decision, bool /*active*/) const override {
    return decision.task<Order::ControlArea>() != nullptr
               ? "it was ordered to watch an area, and to direct others there"
               : nullptr;
  }

  Goal Decide(Decision& decision) const override {
    const Order::ControlArea& area = *decision.task<Order::ControlArea>();
    if (!decision.vehicle().hovers)
      return {Goal::Orbit{area.position, area.radius_m / 2, decision.TravelSpeed()}};
    return {Goal::Reach{.point = area.position,
                        .speed_mps = decision.TravelSpeed(),
                        .radius_m = decision.craft.Precision(),
                        .stops = true,
                        .drift = decision.DriftAt(area.position)}};
  }
};

}  // namespace

SORTIE_DEFINE_STATE(ControlArea)

}  // namespace sortie::pilot
