#include "pilot/tactics/state.h"
#include "pilot/tactics/threat.h"

namespace sortie::pilot {
namespace {

struct EvadeTuning {
  // It evades a threat within so many of that one's reaches. More, and it leaves a straight course
  // early; less, and there is no time to dive.
  float start_reaches = 2.5F;
  // After the last threat. Shorter, and it straightens between two bursts.
  float linger_s = 4;
};
constexpr EvadeTuning kEvade;

// For a bomber, an attacker, or a fighter that is not fighting back: spoils the aim of an enemy
// behind it or of guns on the ground, while it keeps to the goal of the state that it was in. A
// craft that hovers has no course to keep to, and dodges within its states.
class Evade final : public State {
 public:
  const char* Applies(Decision& decision, bool /*active*/) const override {
    if (decision.vehicle().hovers) return nullptr;
    const Situation& situation = decision.situation;
    const Ship& self = situation.self;
    double& threatened_at_s = decision.memory.threatened_at_s;
    const std::optional<Threat> threat =
        FindThreat(situation, self.motion.velocity - (situation.scene.air.wind + self.local_wind));
    if ((threat && threat->range_m < kEvade.start_reaches * threat->reach_m) ||
        situation.under_fire())
      threatened_at_s = situation.now_s();
    if (situation.Since(threatened_at_s) > kEvade.linger_s) return nullptr;
    const Ship* shooter = situation.Known(self.attacker);
    return !threat && shooter != nullptr && shooter->grounded()
               ? "guns on the ground are firing at it"
               : "an enemy is attacking it, and it is not to fight back";
  }

  Goal Decide(Decision& decision) const override {
    Goal::Evasion evasion{decision.age_s()};
    if (const auto* go_to = decision.task<Order::GoTo>()) evasion.waypoint = go_to->position;
    if (const auto* patrol = decision.task<Order::Patrol>())
      evasion.waypoint = patrol->next_point();
    if (const auto* path = decision.task<Order::FollowPath>())
      evasion.waypoint = path->points[path->next()];
    return {decision.goal.what, evasion};
  }
};

}  // namespace

SORTIE_DEFINE_STATE(Evade)

}  // namespace sortie::pilot
