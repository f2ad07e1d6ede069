#include "pilot/tactics/state.h"

namespace sortie::pilot {
namespace {

// Gets a craft that has lost control flying again.
class Recover final : public State {
 public:
  const char* Applies(Decision& decision, bool active) const override {
    return decision.craft.Upset(active);
  }

  Goal Decide(Decision& decision) const override {
    decision.memory.strip.doomed = false;
    return {Goal::Recover{decision.age_s()}};
  }

  void GiveUp(Decision& decision) const override { decision.memory.strip.doomed = true; }

  bool MayEvade(const Decision& /*decision*/) const override { return false; }
};

}  // namespace

SORTIE_DEFINE_STATE(Recover)

}  // namespace sortie::pilot
