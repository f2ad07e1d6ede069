#include "pilot/tactics/state_machine.h"

#include "pilot/core/explain.h"

namespace sortie::pilot {
namespace {

using State = const Behavior& (*)();

// The first that applies is flown.
constexpr std::array kThrusterStates = {
    RetraceBehavior, LeaveZoneBehavior, BreakBehavior,     TakeCoverBehavior,   AttackBehavior,
    ParkedBehavior,  ReturnBehavior,    FormationBehavior, GoToBehavior,        PatrolBehavior,
    FollowBehavior,  EscortBehavior,    GuardBehavior,     ControlAreaBehavior, HoldBehavior};
constexpr std::array kAircraftStates = {
    BailOutBehavior, ParkedBehavior,    TaxiBehavior,      TakeOffBehavior,     LandBehavior,
    RecoverBehavior, LeaveZoneBehavior, BreakBehavior,     AttackBehavior,      FormUpBehavior,
    ReturnBehavior,  StrikeBehavior,    FormationBehavior, GoToBehavior,        PatrolBehavior,
    FollowBehavior,  EscortBehavior,    GuardBehavior,     ControlAreaBehavior, HoldBehavior};

}  // namespace

void StateMachine::NoteArrival(const Situation& situation, const Position& last_position,
                               Mind& mind) const {
  if (mind.strip.stands_or_rolls()) return;
  const auto passed = [&](const Position& point, float radius_m) {
    const Vec3 start = situation.Confined(Between(point, last_position));
    const Vec3 span = Between(last_position, situation.self.motion.position);
    return (start + span * NearestShare(start, span)).norm() <= radius_m;
  };
  if (const auto* go_to = CurrentTask<Order::GoTo>(mind)) {
    if (!passed(go_to->position, go_to->radius_m)) return;
    const bool stays = mind.orders->size() == 1 && !go_to->fly_through;
    mind.station = stays ? std::optional(go_to->position) : std::nullopt;
    mind.orders->Finish(v1::OUTCOME_ARRIVED);
  } else if (const auto* patrol = CurrentTask<Order::Patrol>(mind)) {
    if (!passed(patrol->next_point(), patrol->radius_m)) return;
    // An endless patrol whose points all lie here would otherwise report a lap every few ticks.
    const bool nowhere_to_go =
        patrol->laps == 0 && std::ranges::all_of(patrol->points, [&](const Position& point) {
          return passed(point, patrol->radius_m);
        });
    if (!nowhere_to_go) mind.orders->PassPoint(/*reached=*/true);
  }
}

bool StateMachine::IsOutdated(const Situation& situation, const Mind& mind) const {
  return HasNewOrder(mind) || mind.strip.phase() != phase_ ||
         situation.duty.target != mind.target || (situation.under_fire() && !under_fire_);
}

bool StateMachine::HasNewOrder(const Mind& mind) const {
  return state_ == nullptr || orders_ != mind.orders || orders_edition_ != mind.orders->edition();
}

const Behavior& StateMachine::Choose(const Situation& situation, Mind& mind) {
  const bool new_order = HasNewOrder(mind);
  orders_ = mind.orders;
  orders_edition_ = mind.orders->edition();
  under_fire_ = situation.under_fire();
  if (std::exchange(phase_, mind.strip.phase()) != phase_ && phase_ == Phase::kEnRoute)
    mind.station.reset();
  if (new_order) {
    mind.times_stuck = 0;
    mind.progress.Reset();
    mind.navigator.Reset();
    if (mind.orders->current() != nullptr) mind.station.reset();
  }
  if (mind.target != situation.duty.target) {
    mind.target = situation.duty.target;
    mind.fight.saw_target_at_s = kNever;
    mind.dogfight.ForgetTarget();
    mind.dogfight.maneuver = nullptr;
    if (mind.fight.maneuver == &SearchManeuver()) mind.fight.maneuver = nullptr;
    mind.navigator.Reset();
  }

  using Table = std::span<const State>;
  for (const State get :
       situation.aloft != nullptr ? Table(kAircraftStates) : Table(kThrusterStates)) {
    const Behavior& behavior = get();
    reason_ = behavior.Applies(situation, mind, &behavior == chosen_);
    if (reason_ == nullptr) continue;
    if (std::exchange(chosen_, &behavior) != &behavior || mind.state_since_s == kNever) {
      mind.progress.Reset();
      mind.navigator.Reset();
    }
    break;
  }
  const Behavior* state = chosen_;
  if (situation.aloft != nullptr && chosen_->MayEvade(situation, mind)) {
    if (const char* reason = EvadeBehavior().Applies(situation, mind, state_ == &EvadeBehavior())) {
      mind.evading_from = chosen_;
      state = &EvadeBehavior();
      reason_ = reason;
    }
  }
  if (std::exchange(state_, state) != state || mind.state_since_s == kNever)
    mind.state_since_s = situation.now_s();
  return *state_;
}

void StateMachine::Explain(const Situation& situation, const Mind& mind) const {
  v1::Explanation& why = *situation.why;
  why.set_state(state_->name());
  why.set_state_reason(reason_);
  why.set_state_age_s(situation.Since(mind.state_since_s));
  const auto [maneuver, reason] = state_->Doing(situation, mind);
  why.set_maneuver(maneuver);
  why.set_maneuver_reason(reason);
  why.clear_order_id();
  if (const Order* order = mind.orders->current()) why.set_order_id(order->id);
  why.clear_target_id();
  if (const Ship* target = Find(situation.scene.ships, mind.target)) why.set_target_id(target->id);
}

}  // namespace sortie::pilot
