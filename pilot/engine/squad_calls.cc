#include "pilot/engine/squad_calls.h"

namespace sortie::pilot {
namespace {

using Call = v1::Radio;

struct SquadCallsTuning {
  // Between one pilot's calls. Shorter, and one that changes targets often fills the radio.
  float quiet_s = 6;
};
constexpr SquadCallsTuning kSquadCalls;

}  // namespace

SquadCalls::SquadCalls(const Flight& flight) : flight_(flight) {
  for (size_t i = 0; i < flight.members.size(); ++i)
    before_[i] = {flight.members[i].duty->target, flight.members[i].duty->role};
}

void SquadCalls::Make(const Battlespace& battlespace, Blackboard& blackboard, const Orders& orders,
                      Agents& agents, Radio& radio) const {
  const Scene& scene = battlespace.scene;
  const Ship& leader = *flight_.leader;
  const bool player_leads = !agents[leader.handle.slot]->pilot;
  const ShipHandle last_leader = std::exchange(blackboard.leader, leader.handle);
  const bool is_ordered = std::exchange(blackboard.orders_heard, orders.gifts()) != orders.gifts();
  if (flight_.members.size() == 1 && &leader == &flight_.judge()) return;
  const bool leader_lands =
      Find(scene.ships, last_leader) != nullptr && agents[last_leader.slot]->strip.IsIn(kSequenced);
  if (last_leader && last_leader != leader.handle && !player_leads && !leader_lands &&
      !leader.on_ground)
    radio.Say(leader, Call::CALL_TAKING_THE_LEAD);
  if (is_ordered && player_leads) radio.Say(flight_.judge(), Call::CALL_ACKNOWLEDGED, &leader);

  for (size_t i = 0; i < flight_.members.size(); ++i) {
    const Ship& ship = *flight_.members[i].ship;
    const Duty& duty = *flight_.members[i].duty;
    double& spoke_at_s = agents[ship.handle.slot]->dispatch.spoke_at_s;
    if (before_[i] == std::pair(duty.target, duty.role) ||
        scene.clock.Since(spoke_at_s) < kSquadCalls.quiet_s)
      continue;
    const bool is_told = !player_leads && &ship != &leader;
    const Ship* target = battlespace.contacts.Known(ship, duty.target);
    if (target != nullptr && duty.target != before_[i].first) {
      if (is_told && duty.cause == Duty::Cause::kGiven) {
        radio.Tell(leader, Call::CALL_ATTACK_TARGET, ship, target);
      } else {
        radio.Say(ship,
                  duty.cause == Duty::Cause::kDefense ? Call::CALL_DEFENDING
                  : duty.cause == Duty::Cause::kCover ? Call::CALL_COVERING_LEADER
                                                      : Call::CALL_ENGAGING,
                  nullptr, target);
      }
    } else if (target == nullptr && is_told && duty.role == Duty::Role::kTopCover) {
      radio.Tell(leader, Call::CALL_TAKE_TOP_COVER, ship);
    } else if (target == nullptr && is_told && duty.leader &&
               (before_[i].first || before_[i].second == Duty::Role::kTopCover)) {
      radio.Tell(leader, Call::CALL_FORM_UP, ship);
    } else {
      continue;
    }
    spoke_at_s = scene.clock.now_s;
  }
}

}  // namespace sortie::pilot
