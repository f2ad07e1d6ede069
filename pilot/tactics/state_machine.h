#pragma once

#include <span>

#include "pilot/tactics/state.h"

namespace sortie::pilot {

struct NamedState {
  const char* name;
  const State* state;
};

// The states that a doctrine has.
struct Repertoire {
  std::vector<NamedState> ranked;    // The last always applies.
  std::vector<NamedState> overlays;  // Flown on top of one of those.
};

// Decides, from the orders and the situation, which state a pilot is in, and has the craft fly it.
class StateMachine {
 public:
  // Whether something has happened that should not wait for the next decision.
  bool IsOutdated(const Situation& situation, const TacticalMemory& memory) const;

  void Decide(const Repertoire& repertoire, Decision decision);
  // The order that it finds at its next decision is an old one, so the place where it holds stands.
  void KeepStation() { keeps_station_ = true; }

  // What is cheap to keep is kept always, so that it can be told the moment that the host asks.
  void Explain(const Situation& situation, const TacticalMemory& memory) const;
  const char* name() const { return flown_.name; }
  const char* reason() const { return reason_; }

 private:
  bool HasNewOrder(const TacticalMemory& memory) const;
  void NoteChanges(Decision& decision);
  // Returns whether the goal is to be given up.
  bool CheckHeadway(const NamedState& state, Decision& decision);
  // The first that applies, if any. It sets the reason.
  const NamedState* FirstOf(std::span<const NamedState> states, const State* active,
                            Decision& decision);

  const Orders* orders_ = nullptr;
  uint32_t orders_edition_ = 0;
  uint32_t orders_jumps_ = 0;
  double jumped_at_s_ = kNever;
  ShipHandle assigned_;  // The target in its duty.
  Phase phase_ = Phase::kEnRoute;
  bool waited_ = false;  // For terrain.
  bool under_fire_ = false;
  bool keeps_station_ = false;
  const State* chosen_ = nullptr;
  const State* watched_ = nullptr;  // Whose headway is being followed.
  NamedState flown_{};              // That one, or one on top of it.
  const char* reason_ = "";
};

}  // namespace sortie::pilot
