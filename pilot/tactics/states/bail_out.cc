#include "pilot/tactics/state.h"

namespace sortie::pilot {
namespace {

// Nobody is at the controls any more.
class BailOut final : public State {
 public:
  const char* Applies(Decision& decision, bool /*active*/) const override {
    const FlightStrip& strip = decision.memory.strip;
    return strip.phase() == Phase::kBailedOut ? strip.reason : nullptr;
  }

  Goal Decide(Decision& /*decision*/) const override { return {Goal::None{}}; }

  bool MayEvade(const Decision& /*decision*/) const override { return false; }
};

}  // namespace

SORTIE_DEFINE_STATE(BailOut)

}  // namespace sortie::pilot
