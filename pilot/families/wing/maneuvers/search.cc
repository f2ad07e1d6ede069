#include "pilot/families/wing/maneuvers/dogfight.h"

namespace sortie::pilot::wing {
namespace {

struct SearchTuning {
  // It starts once the target has been unseen for so long, and should be within so many
  // Dogfight::near_m. Sooner or further, and it turns away from one that it would have found.
  float lost_s = 3;
  float start_ranges = 2;
  // In g. More bleeds speed; less makes the search longer.
  float load = 2.5F;
};
constexpr SearchTuning kSearch;

// Where a lost target should have been, turns one way and then the other, and then gives it up.
class Search final : public Maneuver {
 public:
  Traits traits() const override { return {.kind = kLost}; }

  const char* ShouldEnter(const Dogfight& fight) const override {
    const Situation& situation = fight.situation;
    const bool lost =
        situation.contacts.UnseenFor(situation.self, fight.target.handle) > kSearch.lost_s;
    return lost && fight.range_m < kSearch.start_ranges * fight.near_m
               ? "its target is not where it should be"
               : nullptr;
  }

  bool IsDone(const Dogfight& fight) const override { return !fight.target.remembered; }

  Intent Fly(Dogfight& fight) const override {
    // An aircraft is slow to look round, so each way gets half a circle at least.
    const float each_s =
        std::max(fight.situation.doctrine.alertness().search_s() / 2,
                 kPi * TurnRadius(fight.path.speed_mps, kSearch.load) / fight.path.speed_mps);
    fight.memory.gives_up =
        fight.age_s() > 2 * each_s || fight.situation.doctrine.alertness().search_s() == 0;
    return {.way = Intent::Course{.turn = fight.age_s() < each_s ? fight.memory.style.side
                                                                 : -fight.memory.style.side},
            .max_load = std::min(fight.load, kSearch.load),
            .speed_mps = fight.envelope.cruise_mps};
  }
};

}  // namespace

SORTIE_DEFINE_MANEUVER(Search)

}  // namespace sortie::pilot::wing
