#include "pilot/families/thruster/maneuvers/strafing.h"

namespace sortie::pilot::thruster {
namespace {

struct JinkTuning {
  // How long it holds the new course. Shorter, and the ship has hardly left the line of fire.
  float lasts_s = 0.8F;
  // Against a strafe's usual wish of 1. Less, and momentum keeps it on its old course.
  float wish = 1.2F;
  // The interval varies by this share either way. At 0, the next jink can be foreseen.
  float jitter_share = 0.3F;
};
constexpr JinkTuning kJink;

// Spoils an attacker's lead with a sudden change of course across its line of fire.
class Jink final : public Maneuver {
 public:
  const char* ShouldEnter(Duel& duel) const override {
    const Situation& situation = duel.situation;
    const bool standing = duel.memory.maneuver == &HoldAndFireManeuver();
    if (!situation.under_fire() || (!standing && situation.Since(duel.memory.jinked_at_s) <
                                                     duel.tactics().jink_every_s() * duel.pace)) {
      return nullptr;
    }
    // At uneven intervals, so that the next one cannot be foreseen.
    duel.memory.jinked_at_s =
        situation.now_s() + duel.random.Uniform(-kJink.jitter_share, kJink.jitter_share) *
                                duel.tactics().jink_every_s();
    return "it is being shot at";
  }

  bool IsDone(const Duel& duel) const override { return duel.age_s() > kJink.lasts_s * duel.pace; }

  Intent Fly(Duel& duel) const override {
    const Situation& situation = duel.situation;
    StrafeWish wish{.range_m = duel.standoff_m};
    if (duel.age_s() > 0) {
      wish.direction = duel.memory.strafe_direction;
    } else {
      // At right angles to its drift as well, which costs less speed than a reversal.
      const Ship* attacker = situation.attacker();
      const Vec3 line =
          attacker == nullptr
              ? duel.to_target
              : UnitOr(Between(situation.position(), attacker->motion.position), duel.to_target);
      wish.direction =
          (situation.plane ? situation.RightOf(line)
                           : UnitOr(line.cross(situation.motion().velocity), RightOf(line))) *
          (duel.random.Chance(0.5F) ? kJink.wish : -kJink.wish);
    }
    return Strafe(duel, wish);
  }
};

}  // namespace

SORTIE_DEFINE_MANEUVER(Jink)

}  // namespace sortie::pilot::thruster
