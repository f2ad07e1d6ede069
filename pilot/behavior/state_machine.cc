#include "pilot/behavior/state_machine.h"

#include "pilot/explain.h"

namespace sortie::pilot {
namespace {

// After being stuck, a pilot squeezes closer to walls for this long.
constexpr float kSqueezeS = 12;

// The first that applies is flown.
constexpr std::array kBehaviors = {RetraceBehavior, LeaveZoneBehavior, TakeCoverBehavior,
                                   AttackBehavior,  FormationBehavior, GoToBehavior,
                                   PatrolBehavior,  FollowBehavior,    EscortBehavior,
                                   GuardBehavior,   HoldBehavior};

}  // namespace

void StateMachine::NoteArrival(const Situation& situation, const Position& last_position,
                               Mind& mind) const {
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
  return HasNewOrder(mind) || situation.duty.target != mind.target ||
         (situation.under_fire() && !under_fire_);
}

bool StateMachine::HasNewOrder(const Mind& mind) const {
  return state_ == nullptr || orders_ != mind.orders || orders_edition_ != mind.orders->edition();
}

Intent StateMachine::Think(const Situation& situation, Mind& mind) {
  const bool new_order = HasNewOrder(mind);
  orders_ = mind.orders;
  orders_edition_ = mind.orders->edition();
  under_fire_ = situation.under_fire();
  if (new_order) {
    mind.times_stuck = 0;
    mind.navigator.Reset();
    if (mind.orders->current() != nullptr) mind.station.reset();
  }
  if (mind.target != situation.duty.target) {
    mind.target = situation.duty.target;
    mind.fight.saw_target_at_s = kNever;
    mind.navigator.Reset();
  }

  for (const auto get : kBehaviors) {
    const Behavior& behavior = get();
    const char* reason = behavior.Applies(situation, mind, &behavior == state_);
    if (reason == nullptr) continue;
    if (&behavior != state_) {
      mind.state_since_s = situation.now_s();
      mind.navigator.Reset();
    }
    state_ = &behavior;
    reason_ = reason;
    break;
  }
  Intent intent = state_->Fly(situation, mind);
  if (const Order* order = mind.orders->current()) intent.never_trigger = order->never_trigger;
  if (situation.Since(mind.stuck_at_s) < kSqueezeS)
    intent.wall_clearance_share = mind.times_stuck > 1 && !situation.feels_its_way() ? 0.35F : 0.6F;
  return intent;
}

void StateMachine::Explain(const Situation& situation, const Mind& mind) const {
  v1::Explanation& why = *situation.why;
  why.set_state(state_->name());
  why.set_state_reason(reason_);
  why.set_state_age_s(situation.Since(mind.state_since_s));
  const Maneuver* maneuver = state_ == &AttackBehavior() ? mind.fight.maneuver : nullptr;
  why.set_maneuver(maneuver != nullptr ? maneuver->name() : "");
  why.set_maneuver_reason(maneuver != nullptr ? mind.fight.reason : "");
  why.clear_order_id();
  if (const Order* order = mind.orders->current()) why.set_order_id(order->id);
  why.clear_target_id();
  if (const Ship* target = Find(situation.scene.ships, mind.target)) why.set_target_id(target->id);
}

}  // namespace sortie::pilot
