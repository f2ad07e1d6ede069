#include "pilot/tactics/state.h"

namespace sortie::pilot {
namespace {

// Stays over the airfield while the rest of its squad takes off.
class FormUp final : public State {
 public:
  const char* Applies(Decision& decision, bool /*active*/) const override {
    const FlightStrip& strip = decision.memory.strip;
    return strip.phase() == Phase::kFormUp ? strip.reason : nullptr;
  }

  Goal Decide(Decision& decision) const override { return {Goal::TakeOff{decision.TravelSpeed()}}; }
};

}  // namespace

SORTIE_DEFINE_STATE(FormUp)

}  // namespace sortie::pilot
