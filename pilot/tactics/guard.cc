#include "pilot/tactics/behavior.h"

namespace sortie::pilot {
namespace {

constexpr float kRingShare = 0.3F;  // Of the area's radius.

// Circles within the area, which also carries its senses all round.
class Guard final : public Behavior {
 public:
  const char* name() const override { return "guard"; }

  const char* Applies(const Situation& /*situation*/, Mind& mind, bool /*active*/) const override {
    return CurrentTask<Order::Guard>(mind) != nullptr
               ? "it was ordered to guard an area, and has no enemy there to fight"
               : nullptr;
  }

  Intent Fly(const Situation& situation, Mind& mind) const override {
    const Order::Guard& task = *CurrentTask<Order::Guard>(mind);
    const float hull_m = situation.vehicle().radius_m;
    const Position centre = situation.Reachable(task.position);
    const Vec3 out = Between(centre, situation.position());
    const float ring_m = kRingShare * task.radius_m;
    const Vec3 outward = UnitOr(Across(out, situation.up()), situation.LevelHeading());
    const Vec3 onward = (outward + situation.RightOf(outward)).normalized();
    const float open_m =
        situation.level().Raycast(centre, onward, ring_m + 2 * hull_m) - 2 * hull_m;
    const float circling_mps =
        std::min(situation.vehicle().cruise_mps / 2,
                 std::sqrt(0.3F * situation.agility.cornering_mps2 * ring_m));
    const bool inside = out.norm() < 2 * ring_m;
    Intent intent = mind.navigator.Steer(
        situation,
        {.goal = Moved(centre, onward * std::max(open_m, 0.0F)),
         .speed_mps = std::min(OrderedSpeed(situation, mind), inside ? circling_mps : kFar),
         .radius_m = hull_m,
         .stop = true});
    intent.dwelling = intent.dwelling || inside;
    return intent;
  }

  FlightIntent FlyWinged(const Situation& situation, Mind& mind) const override {
    const Order::Guard& task = *CurrentTask<Order::Guard>(mind);
    return Circle(situation, task.position, kRingShare * task.radius_m,
                  OrderedSpeed(situation, mind));
  }
};

}  // namespace

const Behavior& GuardBehavior() {
  static const Guard kBehavior;
  return kBehavior;
}

}  // namespace sortie::pilot
