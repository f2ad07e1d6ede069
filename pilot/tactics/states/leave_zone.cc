#include "pilot/tactics/state.h"

namespace sortie::pilot {
namespace {

class LeaveZone final : public State {
 public:
  const char* Applies(Decision& decision, bool active) const override {
    const Situation& situation = decision.situation;
    Position& way_out = decision.memory.way_out;
    const float hull_m = decision.vehicle().radius_m;
    const Position& position = situation.self.motion.position;
    if (const Zone* zone = situation.scene.Forbids(situation.self.team, position)) {
      way_out = situation.Reachable(zone->WayOut(position, decision.craft.TurningRoom(),
                                                 situation.plane ? situation.plane->axis : -1));
    } else if (!active || Distance(position, way_out) < 2 * hull_m ||
               situation.level().Nearest(position, 1.5F * hull_m).away.isZero()) {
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
