#include "pilot/families/thruster/maneuvers/duel.h"

namespace sortie::pilot::thruster {
namespace {

struct AttackRunTuning {
  // In standoff distances: a run starts beyond the first, and breaks off at the second. The closer
  // together, the sooner one run follows another; a lower break-off risks a collision.
  float start_beyond = 1.4F;
  float break_off_at = 0.7F;
  // More surrounded than this, it starts no run within this many standoff distances. Higher or
  // nearer, it charges in among its enemies.
  float most_surroundedness = 0.3F;
  float keeps_out_within = 2;
  // It circles for this long between runs. Longer makes it easier to predict.
  float run_every_s = 7;
  // Longer, and it flies straight for that long after a target that it cannot catch.
  float longest_s = 6;
  // It allows for a stop of v² / (this × its braking): half a full stop. Higher breaks off later.
  float braking_divisor = 4;
};
constexpr AttackRunTuning kAttackRun;

// Charges in, firing, and breaks off at close range.
class AttackRun final : public Maneuver {
 public:
  const char* ShouldEnter(Duel& duel) const override {
    // It does not charge in among them.
    if (duel.Surroundedness() > kAttackRun.most_surroundedness &&
        duel.range_m < kAttackRun.keeps_out_within * duel.standoff_m)
      return nullptr;
    if (duel.range_m > kAttackRun.start_beyond * duel.standoff_m) {
      return "the target is in sight, but further off than it likes to fight";
    }
    const bool due = duel.memory.maneuver == &CircleStrafeManeuver() &&
                     duel.situation.Since(duel.memory.ran_at_s) > kAttackRun.run_every_s;
    return due && duel.range_m > duel.standoff_m ? "it has circled long enough to be predictable"
                                                 : nullptr;
  }

  bool IsDone(const Duel& duel) const override {
    const Situation& situation = duel.situation;
    const float closing_mps = std::max(
        0.0F, (situation.motion().velocity - duel.target.motion.velocity).dot(duel.to_target));
    const float braking_m =
        Square(closing_mps) / (kAttackRun.braking_divisor * situation.agility.braking_mps2);
    return duel.range_m - braking_m < kAttackRun.break_off_at * duel.standoff_m ||
           duel.age_s() > kAttackRun.longest_s;
  }

  Intent Fly(Duel& duel) const override {
    duel.memory.ran_at_s = duel.situation.now_s();
    Intent intent = duel.navigator.Steer(duel.situation, {.goal = duel.target_position,
                                                          .speed_mps = duel.ApproachSpeed(),
                                                          .radius_m = duel.part.radius_m});
    intent.aim_at = duel.target.handle;
    intent.closes = true;
    return intent;
  }
};

}  // namespace

SORTIE_DEFINE_MANEUVER(AttackRun)

}  // namespace sortie::pilot::thruster
