#include "pilot/tactics/berth.h"
#include "pilot/tactics/state.h"

namespace sortie::pilot {
namespace {

// Being parked, for a craft that hovers. It is free to leave its place for a fight.
class HoverOverParking final : public State {
 public:
  const char* Applies(Decision& decision, bool /*active*/) const override {
    const FlightStrip& strip = decision.memory.strip;
    return strip.phase() == Phase::kParked ? strip.reason : nullptr;
  }

  Goal Decide(Decision& decision) const override {
    if (const std::optional<Goal::SetDown> down = OntoBerth(decision)) return {*down};
    return {ToBerth(decision)};
  }

  bool MayEvade(const Decision& /*decision*/) const override { return false; }
};

}  // namespace

SORTIE_DEFINE_STATE(HoverOverParking)

}  // namespace sortie::pilot
