#include "pilot/tactics/state.h"

namespace sortie::pilot {
namespace {

struct EscortTuning {
  // Its distance, in the ward's radii and its own. Less, and avoidance pushes it off its station;
  // more, and attackers get between them.
  float ward_radii = 1.5F;
  float own_radii = 12;
};
constexpr EscortTuning kEscort;

class Escort final : public State {
 public:
  const char* Applies(Decision& decision, bool /*active*/) const override {
    const auto* task = decision.task<Order::Escort>();
    return task != nullptr && decision.situation.Known(task->ward) != nullptr
               ? "it was ordered to escort a ship, and no enemy is near that"
               : nullptr;
  }

  Goal Decide(Decision& decision) const override {
    const Ship& ward = *decision.situation.Known(decision.task<Order::Escort>()->ward);
    // Lone escorts of one ship take different places round it.
    const float angle = kPi + 2.4F * static_cast<float>(decision.situation.self.id % 64);
    const Vec3 out(std::cos(angle), std::sin(angle), 0);
    const Vehicle& own = decision.vehicle();
    // Beside a giant, it keeps its distance from the hull.
    const Vec3 skin = own.IsDwarfedBy(*ward.vehicle)
                          ? ward.vehicle->hull.Nearest(out * ward.vehicle->radius_m)
                          : Vec3(out * (kEscort.ward_radii * ward.vehicle->radius_m));
    const Vec3 away = UnitOr(Flat(out * ward.vehicle->radius_m - skin), out);
    return {Goal::KeepStation{
        ward.handle,
        skin + (own.IsDwarfedBy(*ward.vehicle) ? away : out) * (kEscort.own_radii * own.radius_m),
        Goal::KeepStation::kCourse, decision.TravelSpeed()}};
  }
};

}  // namespace

SORTIE_DEFINE_STATE(Escort)

}  // namespace sortie::pilot
