#include "pilot/tactics/retreat.h"

namespace sortie::pilot {
namespace {

struct RetreatTuning {
  // It stays in its berth until it has this much health. Less sends it out half mended; at 1, a
  // host's rounding could keep it in.
  float mended_health = 0.9F;
};
constexpr RetreatTuning kRetreat;

bool IsBadlyHurt(const Situation& situation) {
  return situation.self.health < situation.doctrine.survival().flee_below_health();
}

bool PressesOn(const Decision& decision) {
  const Order* order = decision.order();
  return order != nullptr ? order->press_on : decision.situation.duty.presses_on;
}

}  // namespace

void ConsiderGoingHome(Decision& decision) {
  const Situation& situation = decision.situation;
  TacticalMemory& memory = decision.memory;
  const bool went = std::exchange(memory.goes_home, false);
  if (!memory.home || situation.Frame(memory.home->host) == nullptr || PressesOn(decision) ||
      memory.strip.phase() != Phase::kEnRoute)
    return;
  // An order that is not to fight is the host's own way of getting it out.
  const Order* order = decision.order();
  if (order != nullptr ? order->engage_within_m <= 0 && !order->is<Order::Attack>()
                       : !went && !situation.duty.leader)
    return;
  memory.goes_home = IsBadlyHurt(situation) ||
                     (decision.vehicle().armed() && !situation.self.CanFight()) ||
                     (went && situation.self.health < kRetreat.mended_health);
  if (went && !memory.goes_home) memory.is_docked = false;
}

bool RunsAway(const Decision& decision) {
  const Situation& situation = decision.situation;
  if (decision.memory.goes_home) return true;
  if (!IsBadlyHurt(situation) || !decision.memory.target ||
      decision.memory.strip.phase() != Phase::kEnRoute || PressesOn(decision))
    return false;
  const Ship* attacker = situation.attacker();
  return decision.memory.flees || (attacker != nullptr && attacker->health > situation.self.health);
}

std::optional<Refuge> RefugeFor(const Decision& decision) {
  const Situation& situation = decision.situation;
  if (decision.memory.goes_home) {
    const Motion& host = situation.Frame(decision.memory.home->host)->motion;
    return Refuge{host.PointAt(decision.memory.home->entry), host.velocity,
                  situation.self.CanFight()
                      ? "it is too badly hurt to fight, and makes for its berth"
                      : "it has nothing left to fire, and makes for its berth"};
  }
  const Zone* rally = situation.scene.zones.RallyPoint(situation.self.team, situation.position());
  if (rally == nullptr) return std::nullopt;
  return Refuge{rally->position, Vec3::Zero(),
                "it is too badly hurt to fight, and makes for a rally point"};
}

}  // namespace sortie::pilot
