#include "pilot/families/thruster/avoidance/responder.h"

namespace sortie::pilot::thruster {
namespace {

struct ResponderTuning {
  // A change of direction against one of speed, when dodging. Near 1, it waits instead of going
  // round.
  float turn_weight = 0.35F;
  // For taking the guns off the target to push harder, and the share of that which counts against a
  // missile. Less loses the aim in every dodge; more keeps it at the price of a close pass.
  float lose_aim_regret = 0.5F;
  float evading_aim_share = 0.2F;
  // How much the preferred velocity still counts, against the dangers. More holds back the escape.
  float evading_weight = 0.1F;
  float drastic_weight = 0.3F;
  // Hysteresis: a drastic response goes on until the urgency has fallen to this share of what
  // started it. Near 1, it switches on and off.
  float drastic_exit_share = 0.5F;
  // Of the wanted speed, when the arcs leave no gap. More presses on into the crowd.
  float slow_share = 0.4F;
};
constexpr ResponderTuning kResponder;

}  // namespace

Preference Responder::Respond(const Situation& situation, const Intent& intent,
                              const Traffic& traffic, Hints& hints) {
  const MissileDanger& missiles = traffic.missiles;
  const Vec3& velocity = situation.forecast.settled_velocity;
  // A homing missile that the wanted motion would shake off is still to be kept across.
  const bool evades = traffic.missile_cost > kNegligibleCost ||
                      (kind_ == Kind::kEvadeMissile && missiles.any_homing());
  const bool was_drastic = kind_ == Kind::kDrastic;
  kind_ = Kind::kNone;
  Preference preference{.velocity = intent.velocity,
                        .thrust_regret = intent.aim_at ? kResponder.lose_aim_regret : 0};
  const bool triggered = evades || traffic.triggers != 0;
  if (!triggered && situation.why == nullptr) return preference;

  if (evades) hints.gap_speed_mps = situation.vehicle().top_speed_mps;
  Arcs arcs(situation.plane ? std::optional(situation.up()) : std::nullopt);
  missiles.AddArcs(evades, arcs);
  traffic.ships.AddArcs(hints.gap_speed_mps, traffic.triggers, arcs);
  if (!triggered) return preference;

  const float drastic_at = situation.doctrine.dodging().drastic_urgency() *
                           (was_drastic ? kResponder.drastic_exit_share : 1);
  const bool drastic = traffic.triggers != 0 && traffic.ships.Urgency() >= drastic_at;
  const Vec3 heading = UnitOr(situation.Confined(velocity), situation.LevelHeading());
  hints.gaps = arcs.Gaps(evades || drastic ? heading : UnitOr(intent.velocity, heading));
  preference.turn_weight = kResponder.turn_weight;
  if (evades) {
    kind_ = Kind::kEvadeMissile;
    hints.missile_bearing = UnitOr(situation.Confined(missiles.bearing()), heading);
    const Vec3 across = hints.gaps.size > 0 ? hints.gaps.list[0] : heading;
    preference = {.velocity = across * hints.gap_speed_mps,
                  .weight = kResponder.evading_weight,
                  .thrust_regret = kResponder.evading_aim_share * preference.thrust_regret};
  } else if (drastic) {
    kind_ = Kind::kDrastic;
    preference = {.velocity = velocity,
                  .weight = kResponder.drastic_weight,
                  .turn_weight = kResponder.turn_weight,
                  .stance = Stance::kThrust};
  } else if (hints.gaps.size == 0) {
    kind_ = Kind::kSlowDown;
    preference.velocity *= kResponder.slow_share;
  } else {
    kind_ = Kind::kOrdinary;
  }
  return preference;
}

const char* Responder::name() const {
  constexpr std::array kNames = {"none", "ordinary", "drastic", "slow_down", "evade_missile"};
  return kNames[static_cast<size_t>(kind_)];
}

}  // namespace sortie::pilot::thruster
