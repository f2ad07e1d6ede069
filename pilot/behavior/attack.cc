#include "pilot/behavior/behavior.h"

namespace sortie::pilot {
namespace {

// Fights the chosen target, through the manoeuvres.
class Attack final : public Behavior {
 public:
  const char* name() const override { return "attack"; }

  const char* Applies(const Situation& situation, Mind& mind, bool active) const override {
    if (situation.Known(mind.target) == nullptr) return nullptr;
    if (!active) mind.fight.maneuver = nullptr;
    if (situation.duty.leader) return situation.duty.reason;
    if (CurrentTask<Order::Attack>(mind) != nullptr) return "it was ordered to attack";
    if (CurrentTask<Order::Engage>(mind) != nullptr) return "it is free to engage and has a target";
    return "an enemy came within the distance at which its order lets it engage";
  }

  Intent Fly(const Situation& situation, Mind& mind) const override {
    if (CurrentTask<Order::Hold>(mind) == nullptr) mind.station.reset();
    Duel duel(situation, *situation.Known(mind.target), OrderedSpeed(situation, mind), mind.fight,
              mind.navigator, mind.random);
    return Fight(duel);
  }
};

}  // namespace

const Behavior& AttackBehavior() {
  static const Attack kBehavior;
  return kBehavior;
}

}  // namespace sortie::pilot
