#include "pilot/families/thruster/maneuvers/duel.h"

namespace sortie::pilot::thruster {
namespace {

constexpr float kLostS = 1;
constexpr float kTurnShare = 0.8F;  // Of its best rate of turn, at most.

// Where a lost target should have been, turns one way and then the other, and then gives it up.
class Search final : public Maneuver {
 public:
  const char* ShouldEnter(Duel& duel) const override {
    const Situation& situation = duel.situation;
    if (situation.contacts.UnseenFor(situation.self, duel.target.handle) < kLostS ||
        duel.range_m > duel.standoff_m ||
        !situation.HasLine(situation.position(), duel.target_position)) {
      return nullptr;
    }
    const Vec3 right = situation.RightOf(situation.LevelHeading());
    duel.memory.search_side =
        (duel.to_target * duel.range_m + duel.target.mean_velocity).dot(right) < 0 ? -1 : 1;
    return "its target is not where it should be";
  }

  bool IsDone(const Duel& duel) const override { return !duel.target.remembered; }

  Intent Fly(Duel& duel) const override {
    const Situation& situation = duel.situation;
    const float search_s = situation.doctrine.alertness().search_s();
    if (duel.age_s() >= search_s) duel.memory.gives_up = true;
    // A whole circle each way, if it can.
    const float rate =
        std::min(4 * kPi / std::max(search_s, 1.0F), kTurnShare * situation.agility.turn_rate());
    const float side = duel.memory.search_side * (duel.age_s() < search_s / 2 ? 1.0F : -1.0F);
    const Vec3 heading = situation.LevelHeading();
    const float speed_mps =
        situation.agility.must_turn()
            ? 0
            : std::min(duel.strafe_mps / 2, 0.6F * situation.agility.cornering_mps2 / rate);
    return {.velocity = heading * speed_mps,
            .reach_m = speed_mps,
            .attitude = {.facing = (heading + situation.RightOf(heading) *
                                                  (side * rate * situation.think_interval_s() / 2))
                                       .normalized(),
                         .facing_spin = situation.up() * (-side * rate)},
            .dwelling = true};
  }
};

}  // namespace

SORTIE_DEFINE_MANEUVER(Search)

}  // namespace sortie::pilot::thruster
