#include "pilot/families/thruster/maneuvers/duel.h"

namespace sortie::pilot::thruster {
namespace {

struct BreakTurnTuning {
  // It breaks only from an attacker that is further off the nose than this. Less gives up a shot
  // that it has.
  float off_the_nose_rad = Radians(60);
  // The interval varies by this share either way. At 0, the next break can be foreseen.
  float jitter_share = 0.3F;
  // The break is out of the plane of the attack by up to this tangent. At 0, it is easy to follow.
  float most_tilt = 0.8F;
  // It is over with the nose this near to its way. Nearer wastes time on the last of the turn.
  float done_rad = Radians(20);
};
constexpr BreakTurnTuning kBreakTurn;

// For a craft that goes where it points: a hard turn across an attacker's line of fire, which
// spoils its lead and makes it overshoot.
class BreakTurn final : public Maneuver {
 public:
  const char* ShouldEnter(Duel& duel) const override {
    const Situation& situation = duel.situation;
    const Ship* attacker = situation.attacker();
    const float every_s = duel.tactics().jink_every_s() * duel.pace;
    if (attacker == nullptr || situation.Since(duel.memory.jinked_at_s) < every_s) return nullptr;
    const Vec3 nose = Nose(situation.motion().world_from_body);
    const Vec3 line =
        UnitOr(situation.Confined(Between(situation.position(), attacker->motion.position)), nose);
    if (nose.dot(line) > std::cos(kBreakTurn.off_the_nose_rad)) return nullptr;
    // Into the attacker, since that also brings the guns round.
    const Vec3 into = UnitOr(Across(line, nose), situation.RightOf(nose));
    const float tilt = duel.random.Uniform(-kBreakTurn.most_tilt, kBreakTurn.most_tilt);
    duel.memory.way_out = situation.Confined(into + nose.cross(into) * tilt).normalized();
    duel.memory.jinked_at_s =
        situation.now_s() + situation.agility.TurnTime(kPi / 2) +
        duel.random.Uniform(-kBreakTurn.jitter_share, kBreakTurn.jitter_share) * every_s;
    return "it is being shot at from where its guns do not bear";
  }

  bool IsDone(const Duel& duel) const override {
    return duel.age_s() > duel.situation.agility.TurnTime(kPi / 2) ||
           Nose(duel.situation.motion().world_from_body).dot(duel.memory.way_out) >
               std::cos(kBreakTurn.done_rad);
  }

  Intent Fly(Duel& duel) const override {
    const float speed_mps = std::min(duel.speed_mps, duel.situation.vehicle().cruise_mps);
    // Only a little off the nose at a time, or the throttle would close for the turn.
    const Vec3 nose = Nose(duel.situation.motion().world_from_body);
    const Vec3 course =
        (nose + UnitOr(Across(duel.memory.way_out, nose), Vec3::Zero())).normalized();
    return {.velocity = course * speed_mps, .reach_m = speed_mps, .attitude = {.facing = course}};
  }
};

}  // namespace

SORTIE_DEFINE_MANEUVER(BreakTurn)

}  // namespace sortie::pilot::thruster
