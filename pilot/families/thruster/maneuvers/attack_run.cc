#include "pilot/families/thruster/maneuvers/duel.h"

namespace sortie::pilot::thruster {
namespace {

// In standoff distances.
constexpr float kStartBeyond = 1.4F;
constexpr float kKeepsOutWithin = 2;
constexpr float kBreakOffAt = 0.7F;
constexpr float kRunEveryS = 7;
constexpr float kLongestRunS = 6;

// Charges in, firing, and breaks off at close range.
class AttackRun final : public Maneuver {
 public:
  const char* ShouldEnter(Duel& duel) const override {
    // It does not charge in among them.
    if (duel.Surroundedness() > 0.3F && duel.range_m < kKeepsOutWithin * duel.standoff_m)
      return nullptr;
    if (duel.range_m > kStartBeyond * duel.standoff_m) {
      return "the target is in sight, but further off than it likes to fight";
    }
    const bool due = duel.memory.maneuver == &CircleStrafeManeuver() &&
                     duel.situation.Since(duel.memory.ran_at_s) > kRunEveryS;
    return due && duel.range_m > duel.standoff_m ? "it has circled long enough to be predictable"
                                                 : nullptr;
  }

  bool IsDone(const Duel& duel) const override {
    const Situation& situation = duel.situation;
    const float closing_mps = std::max(
        0.0F, (situation.motion().velocity - duel.target.motion.velocity).dot(duel.to_target));
    const float braking_m = Square(closing_mps) / (4 * situation.agility.braking_mps2);
    return duel.range_m - braking_m < kBreakOffAt * duel.standoff_m || duel.age_s() > kLongestRunS;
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
