#include "pilot/tactics/state.h"

namespace sortie::pilot {
namespace {

struct FormationTuning {
  // In hull radii. As top cover it stays this far under a ceiling; less, and avoidance holds it off
  // its point.
  float ceiling_room_radii = 2;
  // It is at that point within this. Less, and it fusses after a point that moves with the fight.
  float cover_within_radii = 4;
};
constexpr FormationTuning kFormation;

// The point, but no higher than the level lets the ship climb.
Position UnderTheCeiling(const Situation& situation, Position point) {
  const float room_m = kFormation.ceiling_room_radii * situation.vehicle().radius_m;
  const Position& here = situation.position();
  const auto climb_m = static_cast<float>(point.z() - here.z());
  if (climb_m > 0)
    point.z() =
        here.z() + situation.level().Raycast(here, Vec3::UnitZ(), climb_m + room_m) - room_m;
  return point;
}

// Keeps its place beside its leader, or above the fight.
class Formation final : public State {
 public:
  const char* Applies(Decision& decision, bool /*active*/) const override {
    const Duty& duty = decision.situation.duty;
    if (duty.cover) return "it is to stay above the fight, as cover";
    if (decision.situation.Known(duty.leader) == nullptr) return nullptr;
    return duty.role == Duty::Role::kRejoining
               ? "it was drawn too far from its leader, and is returning"
               : "it is a wingman with no target";
  }

  Goal Decide(Decision& decision) const override {
    const Duty& duty = decision.situation.duty;
    const Vehicle& vehicle = decision.vehicle();
    decision.memory.station.reset();
    if (!duty.cover)
      return {Goal::KeepStation{duty.leader, duty.station, Goal::KeepStation::kCourse,
                                decision.TravelSpeed()}};
    if (!vehicle.hovers)
      return {Goal::Orbit{*duty.cover, vehicle.weapon_range_m, decision.craft.CruiseSpeed()}};
    return {Goal::Reach{.point = UnderTheCeiling(decision.situation, *duty.cover),
                        .speed_mps = decision.craft.CruiseSpeed(),
                        .radius_m = kFormation.cover_within_radii * vehicle.radius_m,
                        .stops = true}};
  }
};

}  // namespace

SORTIE_DEFINE_STATE(Formation)

}  // namespace sortie::pilot
