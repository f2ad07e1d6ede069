#include "pilot/tactics/state.h"

namespace sortie::pilot {
namespace {

struct BreakTuning {
  // From its heading at the call. Much less, and it stops turning before the break is over.
  float turn = Radians(110);
};
constexpr BreakTuning kBreak;

// Turns hard away from the leader, when it calls for that.
class Break final : public State {
 public:
  const char* Applies(Decision& decision, bool active) const override {
    const Situation& situation = decision.situation;
    if (situation.duty.break_turn == 0) return nullptr;
    if (!active)
      decision.memory.break_heading =
          Turned(situation.LevelHeading(), situation.duty.break_turn * kBreak.turn);
    return "its leader called a break";
  }

  Goal Decide(Decision& decision) const override {
    decision.memory.station.reset();
    return {Goal::Turn{decision.memory.break_heading}};
  }

  bool MayEvade(const Decision& /*decision*/) const override { return false; }
};

}  // namespace

SORTIE_DEFINE_STATE(Break)

}  // namespace sortie::pilot
