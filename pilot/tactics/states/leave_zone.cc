#include "pilot/tactics/state.h"

namespace sortie::pilot {
namespace {

struct LeaveZoneTuning {
  // In hull radii. Once on the right side, it goes on until it is this near to its point, or this
  // clear of walls and fences. More of the first or less of the second, and it may drift back over.
  float arrived_radii = 2;
  float clear_radii = 1.5F;
};
constexpr LeaveZoneTuning kLeaveZone;

class LeaveZone final : public State {
 public:
  const char* Applies(Decision& decision, bool active) const override {
    const Situation& situation = decision.situation;
    Position& way_out = decision.memory.way_out;
    const float hull_m = decision.vehicle().radius_m;
    const Position& position = situation.self.motion.position;
    if (const Zone* zone = situation.scene.zones.Forbids(situation.self.team, position)) {
      way_out = situation.Reachable(zone->WayOut(position, decision.craft.TurningRoom(),
                                                 situation.plane ? situation.plane->axis : -1));
    } else if (!active || Distance(position, way_out) < kLeaveZone.arrived_radii * hull_m ||
               situation.level().Nearest(position, kLeaveZone.clear_radii * hull_m).away.isZero()) {
      return nullptr;
    }
    return "it is on the wrong side of a keep-in or keep-out zone";
  }

  Goal Decide(Decision& decision) const override {
    decision.memory.station.reset();
    return {Goal::Reach{.point = decision.memory.way_out,
                        .speed_mps = decision.craft.CruiseSpeed(),
                        .radius_m = decision.craft.Precision(),
                        .stops = true}};
  }

  bool MayEvade(const Decision& /*decision*/) const override { return false; }
};

}  // namespace

SORTIE_DEFINE_STATE(LeaveZone)

}  // namespace sortie::pilot
