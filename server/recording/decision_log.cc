#include "server/recording/decision_log.h"

#include "pilot/engine/world.h"

namespace sortie::server {
namespace {

using pilot::DecisionSummary;

// The texts are literals, so the same address is the same text.
void WriteDifferences(const DecisionSummary& last, const DecisionSummary& now, double now_s,
                      v1::Decision& out) {
  const auto differs = [&](auto field) {
    return last.ship != now.ship || last.*field != now.*field;
  };
  out.set_ship_id(now.ship_id);
  if (differs(&DecisionSummary::state)) out.set_state(now.state);
  if (differs(&DecisionSummary::state_reason)) out.set_state_reason(now.state_reason);
  if (differs(&DecisionSummary::state_since_s))
    out.set_state_age_s(static_cast<float>(now_s - now.state_since_s));
  if (differs(&DecisionSummary::maneuver)) out.set_maneuver(now.maneuver);
  if (differs(&DecisionSummary::maneuver_reason)) out.set_maneuver_reason(now.maneuver_reason);
  if (differs(&DecisionSummary::target_id))
    now.target_id ? out.set_target_id(*now.target_id) : out.set_no_target(true);
  if (differs(&DecisionSummary::target_reason)) out.set_target_reason(now.target_reason);
  if (differs(&DecisionSummary::response)) out.set_response(now.response);
  if (differs(&DecisionSummary::hold_fire_reason)) out.set_hold_fire_reason(now.hold_fire_reason);
  if (differs(&DecisionSummary::role)) out.set_role(now.role);
  if (differs(&DecisionSummary::squad_id)) out.set_squad_id(now.squad_id);
}

}  // namespace

void DecisionLog::AddChanges(const pilot::World& world, v1::Exchange& exchange) {
  logged_.resize(world.ships().size());
  for (const DecisionSummary& now : world.summaries()) {
    DecisionSummary& last = logged_[now.ship.slot];
    if (last == now) continue;
    WriteDifferences(last, now, world.now_s(), *exchange.add_decisions());
    last = now;
  }
}

}  // namespace sortie::server
