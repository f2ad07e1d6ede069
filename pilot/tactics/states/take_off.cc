#include "pilot/tactics/state.h"

namespace sortie::pilot {
namespace {

// From the start of the run until it is high enough to turn.
class TakeOff final : public State {
 public:
  const char* Applies(Decision& decision, bool /*active*/) const override {
    const FlightStrip& strip = decision.memory.strip;
    return strip.IsIn(kTakingOff) ? strip.reason : nullptr;
  }

  Goal Decide(Decision& decision) const override { return {Goal::TakeOff{decision.TravelSpeed()}}; }

  bool MayEvade(const Decision& /*decision*/) const override { return false; }
};

}  // namespace

SORTIE_DEFINE_STATE(TakeOff)

}  // namespace sortie::pilot
