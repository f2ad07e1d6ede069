#include "pilot/tactics/state.h"

namespace sortie::pilot {
namespace {

// Stands on its brakes.
class Parked final : public State {
 public:
  const char* Applies(Decision& decision, bool /*active*/) const override {
    const FlightStrip& strip = decision.memory.strip;
    return strip.phase() == Phase::kParked && !decision.vehicle().hovers ? strip.reason : nullptr;
  }

  Goal Decide(Decision& /*decision*/) const override { return {Goal::Park{}}; }

  bool MayEvade(const Decision& /*decision*/) const override { return false; }
};

}  // namespace

SORTIE_DEFINE_STATE(Parked)

}  // namespace sortie::pilot
