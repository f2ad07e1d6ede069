#include "pilot/tactics/state.h"
#include "pilot/tactics/uncharted.h"

namespace sortie::pilot {
namespace {

// Goes no further, and climbs, while it is lower than the ground ahead could be.
class AwaitTerrain final : public State {
 public:
  const char* Applies(Decision& decision, bool active) const override {
    const Situation& situation = decision.situation;
    const double floor_m = situation.self.uncharted_m;
    const double needed_m = active ? (floor_m + SafeOverUncharted(situation)) / 2 : floor_m;
    if (situation.position().z() >= needed_m || decision.vehicle().planar) return nullptr;
    if (!active) decision.memory.waits_over = situation.position();
    return "its host has not sent the terrain ahead, which could be higher than it is";
  }

  Goal Decide(Decision& decision) const override {
    Position point = decision.memory.waits_over;
    point.z() = SafeOverUncharted(decision.situation);
    return {Goal::Hold{point, std::nullopt, decision.craft.CruiseSpeed()}};
  }

  std::optional<Objective> Pursues(const Decision& /*decision*/) const override { return {}; }

  bool MayEvade(const Decision& /*decision*/) const override { return false; }
};

}  // namespace

SORTIE_DEFINE_STATE(AwaitTerrain)

}  // namespace sortie::pilot
