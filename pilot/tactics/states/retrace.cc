#include "pilot/tactics/state.h"

namespace sortie::pilot {
namespace {

// Backs out the way that it came, after getting stuck.
class Retrace final : public State {
 public:
  const char* Applies(Decision& decision, bool active) const override {
    const float longest_s = decision.situation.doctrine.flying().retrace_s();
    const bool stuck =
        active ? decision.craft.IsStuck(/*backing_out=*/true) && decision.age_s() <= longest_s
               : longest_s > 0 && decision.craft.IsStuck(/*backing_out=*/false);
    return stuck ? "it was stuck, so it backs out" : nullptr;
  }

  Goal Decide(Decision& /*decision*/) const override { return {Goal::BackOut{}}; }

  bool MayEvade(const Decision& /*decision*/) const override { return false; }
};

}  // namespace

SORTIE_DEFINE_STATE(Retrace)

}  // namespace sortie::pilot
