#include "pilot/tactics/state_machine.h"

#include "pilot/core/explain.h"
#include "pilot/tactics/uncharted.h"

namespace sortie::pilot {
namespace {

struct StateMachineTuning {
  // A jump in a continuous order is acted on at once, but no more often than this. Shorter, and an
  // order that jumps about costs a decision on every tick.
  float hurry_every_s = 0.5F;
};
constexpr StateMachineTuning kStateMachine;

}  // namespace

bool StateMachine::IsOutdated(const Situation& situation, const TacticalMemory& memory) const {
  return HasNewOrder(memory) || memory.strip.phase() != phase_ ||
         situation.duty.target != assigned_ || (situation.under_fire() && !under_fire_) ||
         (memory.orders->jumps() != orders_jumps_ &&
          situation.Since(jumped_at_s_) > kStateMachine.hurry_every_s);
}

bool StateMachine::HasNewOrder(const TacticalMemory& memory) const {
  return orders_ != memory.orders || orders_edition_ != memory.orders->edition();
}

void StateMachine::NoteChanges(Decision& decision) {
  TacticalMemory& memory = decision.memory;
  if (HasNewOrder(memory)) {
    decision.craft.NoteNewOrder();
    memory.headway = {};
    memory.ticket = {};
    memory.endangered_at_s = decision.situation.now_s();
    if (decision.order() != nullptr && !keeps_station_) memory.station.reset();
  }
  keeps_station_ = false;
  orders_ = memory.orders;
  orders_edition_ = memory.orders->edition();
  if (std::exchange(orders_jumps_, memory.orders->jumps()) != orders_jumps_)
    jumped_at_s_ = decision.situation.now_s();
  under_fire_ = decision.situation.under_fire();
  if (std::exchange(phase_, memory.strip.phase()) != phase_ && phase_ == Phase::kEnRoute)
    memory.station.reset();
  memory.target = decision.situation.duty.target;
  if (std::exchange(assigned_, memory.target) != memory.target) decision.craft.NoteNewTarget();
}

const NamedState* StateMachine::FirstOf(std::span<const NamedState> states, const State* active,
                                        Decision& decision) {
  for (const NamedState& one : states) {
    const char* reason = one.state->Applies(decision, one.state == active);
    if (reason == nullptr) continue;
    reason_ = reason;
    return &one;
  }
  return nullptr;
}

bool StateMachine::CheckHeadway(const NamedState& state, Decision& decision) {
  // These only interrupt a state, which may be stuck in a round of them.
  if (std::holds_alternative<Goal::BackOut>(decision.goal.what) ||
      std::holds_alternative<Goal::Recover>(decision.goal.what))
    return false;
  TacticalMemory& memory = decision.memory;
  const std::optional<Objective> objective = state.state->Pursues(decision);
  if (std::exchange(watched_, state.state) != state.state || !objective) memory.headway = {};
  if (!objective) return false;
  const Headway::Verdict verdict = memory.headway.Check(*objective, decision);
  if (verdict == Headway::Verdict::kTryAnotherWay) decision.craft.TryAnotherWay();
  if (verdict != Headway::Verdict::kHopeless) return false;
  memory.reports.push_back({Report::Kind::kStuck, state.name});
  return objective->is_given_up;
}

void StateMachine::Decide(const Repertoire& repertoire, Decision decision) {
  NoteChanges(decision);
  const NamedState& chosen = *FirstOf(repertoire.ranked, chosen_, decision);
  if (std::exchange(chosen_, chosen.state) != chosen.state) {
    decision.craft.NoteNewState();
    decision.memory.ticket = {};
  }
  const NamedState* overlay =
      chosen_->MayEvade(decision) ? FirstOf(repertoire.overlays, flown_.state, decision) : nullptr;
  const NamedState& flown = overlay != nullptr ? *overlay : chosen;
  if (std::exchange(flown_, flown).state != flown.state || decision.memory.state_since_s == kNever)
    decision.memory.state_since_s = decision.situation.now_s();

  decision.goal = chosen_->Decide(decision);
  // A place that is raised for want of terrain cannot be reached yet, and is not given up.
  const bool waits = KeepAboveUncharted(decision.situation, decision.goal);
  if (waits) decision.memory.headway = {};
  if (std::exchange(waited_, waits) && !waits) decision.craft.NoteNewOrder();
  const bool is_hopeless = CheckHeadway(chosen, decision);
  if (overlay != nullptr) decision.goal = overlay->state->Decide(decision);
  if (decision.craft.Pursue(decision.goal) == Progress::kUnreachable || is_hopeless)
    waits ? decision.craft.NoteNewOrder() : chosen_->GiveUp(decision);
}

void StateMachine::Explain(const Situation& situation, const TacticalMemory& memory) const {
  v1::Explanation& why = *situation.why;
  why.set_ship_id(situation.self.id);
  why.set_state(flown_.name);
  why.set_state_reason(reason_);
  why.set_state_age_s(situation.Since(memory.state_since_s));
  why.clear_order_id();
  if (const Order* order = memory.orders->current()) why.set_order_id(order->id);
  why.clear_target_id();
  if (const Ship* target = Find(situation.scene.ships, memory.target))
    why.set_target_id(target->id);
}

}  // namespace sortie::pilot
