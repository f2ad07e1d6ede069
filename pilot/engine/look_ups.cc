#include "pilot/engine/look_ups.h"

namespace sortie::pilot {

void Pursuers::Note(const Ship& pursuer) {
  if (is_known_ && pursuer.target) by_life_[pursuer.target.life].push_back(pursuer.handle);
}

std::span<const ShipHandle> Pursuers::Of(ShipHandle target) {
  if (!std::exchange(is_known_, true)) {
    by_life_.clear();
    for (const Ship& ship : ships_) Note(ship);
  }
  const auto found = by_life_.find(target.life);
  if (found == by_life_.end()) return {};
  return found->second;
}

const Ship* Impacts::NearestTo(const Ship& victim, float within_s) {
  if (std::exchange(known_at_s_, scene_.clock.now_s) != scene_.clock.now_s) {
    due_.clear();
    first_enemies_.clear();
    for (const Ship& ship : scene_.ships) {
      const float off_s = std::abs(scene_.clock.Since(ship.impact_at_s));
      if (off_s < within_s) due_.emplace_back(off_s, ship.handle);
    }
    std::ranges::sort(due_, {},
                      [](const auto& one) { return std::pair(one.first, one.second.slot); });
  }
  for (size_t& at = first_enemies_[victim.side()]; at < due_.size(); ++at) {
    const Ship* ship = Find(scene_.ships, due_[at].second);
    if (ship != nullptr && scene_.AreEnemies(*ship, victim)) return ship;
  }
  return nullptr;
}

}  // namespace sortie::pilot
