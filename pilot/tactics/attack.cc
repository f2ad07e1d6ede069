#include "pilot/families/wing/maneuvers/dogfight.h"
#include "pilot/tactics/behavior.h"

namespace sortie::pilot {
namespace {

// Fights the chosen target, through the manoeuvres.
class Attack final : public Behavior {
 public:
  const char* name() const override { return "attack"; }

  const char* Applies(const Situation& situation, Mind& mind, bool active) const override {
    const Ship* target = situation.Known(mind.target);
    if (target == nullptr || (situation.aloft != nullptr && target->grounded())) return nullptr;
    if (!active) {
      mind.fight.maneuver = nullptr;
      mind.dogfight.maneuver = nullptr;
    }
    if (situation.duty.leader || situation.duty.role == Duty::Role::kFree)
      return situation.duty.reason;
    if (CurrentTask<Order::Attack>(mind) != nullptr) return "it was ordered to attack";
    const auto* support = CurrentTask<Order::Support>(mind);
    if (support != nullptr && support->directed == mind.target)
      return "its controller directed it to a target";
    if (CurrentTask<Order::Engage>(mind) != nullptr) return "it is free to engage and has a target";
    return "an enemy came within the distance at which its order lets it engage";
  }

  Intent Fly(const Situation& situation, Mind& mind) const override {
    if (CurrentTask<Order::Hold>(mind) == nullptr) mind.station.reset();
    Duel duel(situation, *situation.Known(mind.target), OrderedSpeed(situation, mind), mind.fight,
              mind.navigator, mind.random);
    return Fight(duel);
  }

  bool MayEvade(const Situation& situation, const Mind& mind) const override {
    return !situation.vehicle().is_fighter() && CurrentTask<Order::Attack>(mind) == nullptr;
  }

  FlightIntent FlyWinged(const Situation& situation, Mind& mind) const override {
    if (CurrentTask<Order::Hold>(mind) == nullptr) mind.station.reset();
    Dogfight fight(situation, *situation.Known(mind.target), mind.dogfight, mind.fight.reach_m);
    const FlightIntent intent = Fight(fight);
    if (std::exchange(mind.dogfight.gives_up, false)) mind.fight.given_up = mind.target;
    return intent;
  }

  std::pair<const char*, const char*> Doing(const Situation& /*situation*/,
                                            const Mind& mind) const override {
    if (mind.dogfight.maneuver != nullptr)
      return {mind.dogfight.maneuver->name(), mind.dogfight.reason};
    if (mind.fight.maneuver != nullptr) return {mind.fight.maneuver->name(), mind.fight.reason};
    return {"", ""};
  }
};

}  // namespace

const Behavior& AttackBehavior() {
  static const Attack kBehavior;
  return kBehavior;
}

}  // namespace sortie::pilot
