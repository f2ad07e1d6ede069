#include "pilot/families/wing/maneuvers/dogfight.h"

namespace sortie::pilot::wing {
namespace {

constexpr float kLostS = 3;
constexpr float kLoad = 2.5F;

// Where a lost target should have been, turns one way and then the other, and then gives it up.
class Search final : public Maneuver {
 public:
  Traits traits() const override { return {.kind = kLost}; }

  const char* ShouldEnter(const Dogfight& fight) const override {
    const Situation& situation = fight.situation;
    const bool lost = situation.contacts.UnseenFor(situation.self, fight.target.handle) > kLostS;
    return lost && fight.range_m < 2 * fight.near_m ? "its target is not where it should be"
                                                    : nullptr;
  }

  bool IsDone(const Dogfight& fight) const override { return !fight.target.remembered; }

  Intent Fly(Dogfight& fight) const override {
    // An aircraft is slow to look round, so each way gets half a circle at least.
    const float each_s =
        std::max(fight.situation.doctrine.alertness().search_s() / 2,
                 kPi * TurnRadius(fight.path.speed_mps, kLoad) / fight.path.speed_mps);
    fight.memory.gives_up =
        fight.age_s() > 2 * each_s || fight.situation.doctrine.alertness().search_s() == 0;
    return {.way = Intent::Course{.turn = fight.age_s() < each_s ? fight.memory.style.side
                                                                 : -fight.memory.style.side},
            .max_load = std::min(fight.load, kLoad),
            .speed_mps = fight.envelope.cruise_mps};
  }
};

}  // namespace

SORTIE_DEFINE_MANEUVER(Search)

}  // namespace sortie::pilot::wing
