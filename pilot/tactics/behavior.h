#pragma once

#include "pilot/families/thruster/guidance/intent.h"
#include "pilot/families/wing/guidance/flight_intent.h"
#include "pilot/tactics/mind.h"

namespace sortie::pilot {

// A top-level state. Each can be entered from whatever situation the ship is in.
class Behavior {
 public:
  virtual ~Behavior() = default;
  virtual const char* name() const = 0;
  // The reason to be in this state, as a clause, or null. It may prepare the mind for entering.
  virtual const char* Applies(const Situation& situation, Mind& mind, bool active) const = 0;
  // For a thruster craft, and for an aircraft. A state that only one of them has is left out of the
  // other's table.
  virtual Intent Fly(const Situation& /*situation*/, Mind& /*mind*/) const { return {}; }
  virtual FlightIntent FlyWinged(const Situation& /*situation*/, Mind& /*mind*/) const {
    return {};
  }
  // Whether an aircraft leaves its course in this state to spoil an attacker's aim.
  virtual bool MayEvade(const Situation& /*situation*/, const Mind& /*mind*/) const { return true; }

  // The name of the manoeuvre within it, and the reason for that.
  virtual std::pair<const char*, const char*> Doing(const Situation& /*situation*/,
                                                    const Mind& /*mind*/) const {
    return {"", ""};
  }
};

const Behavior& BailOutBehavior();
const Behavior& ParkedBehavior();
const Behavior& TaxiBehavior();
const Behavior& TakeOffBehavior();
const Behavior& FormUpBehavior();
const Behavior& LandBehavior();
const Behavior& ReturnBehavior();
const Behavior& StrikeBehavior();
const Behavior& ControlAreaBehavior();
const Behavior& RetraceBehavior();
const Behavior& RecoverBehavior();
const Behavior& LeaveZoneBehavior();
const Behavior& BreakBehavior();
const Behavior& EvadeBehavior();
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
  return TaskOf<Task>(mind.orders->current());
}

// Whether the goal of the last Steer cannot be reached: there is no route, or the ship keeps
// failing to fly the one that there is.
inline bool IsOutOfReach(const Mind& mind) {
  constexpr int kTries = 5;
  return mind.navigator.unreachable() || mind.times_stuck >= kTries;
}

inline float OrderedSpeed(const Situation& situation, const Mind& mind) {
  const Order* order = mind.orders->current();
  if (situation.aloft != nullptr) {
    const Envelope& envelope = situation.envelope();
    const bool is_named = order != nullptr && order->speed_mps < kFar;
    // A leader's limit is in the sheet's terms, and must leave its wingmen some power.
    const float leading_mps =
        situation.duty.speed_limit_mps < kFar
            ? std::min(situation.duty.speed_limit_mps / std::sqrt(situation.aloft->air.density),
                       0.85F * envelope.top_speed_mps)
            : kFar;
    return std::max(std::min(is_named ? order->speed_mps : envelope.cruise_mps, leading_mps),
                    1.35F * envelope.stall_mps());
  }
  const Vehicle& vehicle = situation.vehicle();
  if (order == nullptr) return situation.duty.leader ? vehicle.top_speed_mps : vehicle.cruise_mps;
  return std::min({order->speed_mps, vehicle.top_speed_mps,
                   mind.target ? kFar : situation.duty.speed_limit_mps});
}

}  // namespace sortie::pilot
