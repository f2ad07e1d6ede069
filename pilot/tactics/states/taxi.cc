#include "pilot/tactics/state.h"

namespace sortie::pilot {
namespace {

// Follows the way that the tower has given it, to the runway or to its parking place.
class Taxi final : public State {
 public:
  const char* Applies(Decision& decision, bool /*active*/) const override {
    const FlightStrip& strip = decision.memory.strip;
    return strip.taxis() ? strip.reason : nullptr;
  }

  Goal Decide(Decision& /*decision*/) const override { return {Goal::Taxi{}}; }

  bool MayEvade(const Decision& /*decision*/) const override { return false; }
};

}  // namespace

SORTIE_DEFINE_STATE(Taxi)

}  // namespace sortie::pilot
