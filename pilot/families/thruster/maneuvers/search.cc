#include "pilot/families/thruster/maneuvers/duel.h"

namespace sortie::pilot::thruster {
namespace {

struct SearchTuning {
  // A target has to be unseen for this long. Shorter searches for one that was hidden for a moment.
  float lost_s = 1;
  // Of its best rate of turn, at most. At 1, a nose that falls behind cannot catch up.
  float turn_share = 0.8F;
  // It circles at its strafing speed over the divisor, on at most this share of its cornering.
  // Faster takes it further from where the target should be.
  float speed_divisor = 2;
  float thrust_share = 0.6F;
};
constexpr SearchTuning kSearch;

// Where a lost target should have been, turns one way and then the other, and then gives it up.
class Search final : public Maneuver {
 public:
  const char* ShouldEnter(Duel& duel) const override {
    const Situation& situation = duel.situation;
    if (situation.contacts.UnseenFor(situation.self, duel.target.handle) < kSearch.lost_s ||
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
    const float rate = std::min(4 * kPi / std::max(search_s, 1.0F),
                                kSearch.turn_share * situation.agility.turn_rate());
    const float side = duel.memory.search_side * (duel.age_s() < search_s / 2 ? 1.0F : -1.0F);
    const Vec3 heading = situation.LevelHeading();
    const float speed_mps =
        situation.agility.handling != Envelope::Handling::kPushesAnyWay
            ? 0
            : std::min(duel.strafe_mps / kSearch.speed_divisor,
                       kSearch.thrust_share * situation.agility.cornering_mps2 / rate);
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
