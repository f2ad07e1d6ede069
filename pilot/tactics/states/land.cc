#include "pilot/tactics/state.h"

namespace sortie::pilot {
namespace {

// From the final approach, or the loss of its power, until it has slowed to a taxi or has gone
// round.
class Land final : public State {
 public:
  const char* Applies(Decision& decision, bool /*active*/) const override {
    const Situation& situation = decision.situation;
    const FlightStrip& strip = decision.memory.strip;
    if (!strip.IsIn(kLanding | Phases{Phase::kGlide})) return nullptr;
    // With room to do so, it gets out of a stall first.
    const bool recovers =
        !situation.self.on_ground && decision.craft.IsStalled() &&
        (strip.phase() == Phase::kGlide ||
         strip.runway->Local(situation.position()).z() > Circuit::kDecisionHeightM);
    return recovers ? nullptr : strip.reason;
  }

  Goal Decide(Decision& /*decision*/) const override { return {Goal::Land{}}; }

  bool MayEvade(const Decision& /*decision*/) const override { return false; }
};

}  // namespace

SORTIE_DEFINE_STATE(Land)

}  // namespace sortie::pilot
