#pragma once

#include "pilot/behavior/mind.h"
#include "pilot/intent.h"

namespace sortie::pilot {

// A top-level state. Each can be entered from whatever situation the ship is in.
class Behavior {
 public:
  virtual ~Behavior() = default;
  virtual const char* name() const = 0;
  // The reason to be in this state, as a clause, or null. It may prepare the mind for entering.
  virtual const char* Applies(const Situation& situation, Mind& mind, bool active) const = 0;
  virtual Intent Fly(const Situation& situation, Mind& mind) const = 0;
};

const Behavior& RetraceBehavior();
const Behavior& LeaveZoneBehavior();
const Behavior& TakeCoverBehavior();
const Behavior& AttackBehavior();
const Behavior& GoToBehavior();
const Behavior& PatrolBehavior();
const Behavior& FollowBehavior();
const Behavior& FormationBehavior();
const Behavior& EscortBehavior();
const Behavior& GuardBehavior();
const Behavior& HoldBehavior();

// The current order's task, if it is of this kind.
template <class Task>
const Task* CurrentTask(const Mind& mind) {
  const Order* order = mind.orders->current();
  return order != nullptr ? std::get_if<Task>(&order->task) : nullptr;
}

// Whether the goal of the last Steer cannot be reached: there is no route, or the ship keeps
// failing to fly the one that there is.
inline bool IsOutOfReach(const Mind& mind) {
  constexpr int kTries = 5;
  return mind.navigator.unreachable() || mind.times_stuck >= kTries;
}

inline float OrderedSpeed(const Situation& situation, const Mind& mind) {
  const Order* order = mind.orders->current();
  const Vehicle& vehicle = situation.vehicle();
  if (order == nullptr) return situation.duty.leader ? vehicle.top_speed_mps : vehicle.cruise_mps;
  return std::min({order->speed_mps, vehicle.top_speed_mps,
                   mind.target ? kFar : situation.duty.speed_limit_mps});
}

}  // namespace sortie::pilot
