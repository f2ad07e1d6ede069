#include "pilot/families/thruster/maneuvers/duel.h"

namespace sortie::pilot::thruster {
namespace {

struct GunPassTuning {
  // The range is closed to the standoff distance with this time constant. Shorter runs up on a
  // target that turns; longer lets it get away.
  float closing_s = 1.5F;
  // Under fire it keeps this share of cruise speed, at a mobility of 1. Less is an easy target;
  // more cuts its shots short.
  float moving_share = 0.7F;
  // The target triggers no avoidance while it is more than this many quarter turns from being hit.
  // Fewer leave a collision to the break-off alone.
  float unheeded_turns = 0.8F;
  // With the target further off the nose, it wants this share of cruise speed, so that standing
  // still counts as being stuck. Wider or slower sits out the fight against a wall.
  float bearing_rad = Radians(15);
  float turning_share = 0.3F;
};
constexpr GunPassTuning kGunPass;

// For a craft that goes where it points: flies at the lead, and uses the throttle to stay behind
// the target for as long as it can.
class GunPass final : public Maneuver {
 public:
  const char* ShouldEnter(Duel& /*duel*/) const override {
    return "the target is in sight and in range";
  }

  bool IsDone(const Duel& /*duel*/) const override { return false; }

  Intent Fly(Duel& duel) const override {
    const Situation& situation = duel.situation;
    const Agility& agility = situation.agility;
    const float receding_mps = duel.part.velocity.dot(duel.to_target);
    const bool bears = Nose(situation.motion().world_from_body).dot(duel.to_target) >
                       std::cos(kGunPass.bearing_rad);
    const float least_mps =
        agility.cruise_mps *
        std::max(bears ? 0 : kGunPass.turning_share,
                 situation.under_fire() ? kGunPass.moving_share * duel.tactics().mobility() : 0);
    const float speed_mps = std::min(
        duel.ApproachSpeed(),
        std::max(least_mps, receding_mps + (duel.range_m - duel.standoff_m) / kGunPass.closing_s));
    Intent intent{.velocity = duel.to_target * speed_mps,
                  .reach_m = duel.range_m,
                  .attitude = {.facing = duel.to_target},
                  .aim_at = duel.target.handle,
                  .closes = true,
                  .dwelling = duel.in_sight && bears};
    if (duel.TimeToCollide() > kGunPass.unheeded_turns * agility.TurnTime(kPi / 2))
      intent.strafed = duel.target.handle;
    return intent;
  }
};

}  // namespace

SORTIE_DEFINE_MANEUVER(GunPass)

}  // namespace sortie::pilot::thruster
