#include "pilot/tactics/state.h"

namespace sortie::pilot {
namespace {

struct GuardTuning {
  // Of the area's radius, at which it circles. More, and it is far from an enemy that enters
  // opposite.
  float orbit_share = 0.3F;
};
constexpr GuardTuning kGuard;

// Circles within the area, which also carries its senses all round.
class Guard final : public State {
 public:
  const char* Applies(Decision& decision, bool /*active*/) const override {
    return decision.task<Order::Guard>() != nullptr
               ? "it was ordered to guard an area, and has no enemy there to fight"
               : nullptr;
  }

  Goal Decide(Decision& decision) const override {
    const Order::Guard& task = *decision.task<Order::Guard>();
    return {Goal::Orbit{task.position, kGuard.orbit_share * task.radius_m, decision.TravelSpeed(),
                        decision.DriftAt(task.position)}};
  }
};

}  // namespace

SORTIE_DEFINE_STATE(Guard)

}  // namespace sortie::pilot
