#pragma once

#include "pilot/tactics/behavior.h"

namespace sortie::pilot {

// Decides, from the orders and the situation, which state a pilot is in.
class StateMachine {
 public:
  // Call every tick, because a fast ship can cross a goal between decisions.
  void NoteArrival(const Situation& situation, const Position& last_position, Mind& mind) const;

  // Whether something has happened that should not wait for the next decision.
  bool IsOutdated(const Situation& situation, const Mind& mind) const;

  const Behavior& Choose(const Situation& situation, Mind& mind);

  // What is cheap to keep is kept always, so that it can be told the moment that the host asks.
  void Explain(const Situation& situation, const Mind& mind) const;

 private:
  bool HasNewOrder(const Mind& mind) const;

  const Behavior* state_ = nullptr;
  const Behavior* chosen_ =
      nullptr;  // From the table. It differs from state_ while the pilot evades.
  Phase phase_ = Phase::kEnRoute;
  const char* reason_ = "";
  uint32_t orders_edition_ = 0;
  const Orders* orders_ = nullptr;
  bool under_fire_ = false;
};

}  // namespace sortie::pilot
