#include "pilot/sense/lookout.h"

namespace sortie::pilot {

void Lookout::Look(const Scene& scene, const Contacts& contacts, const Looker& looker) {
  constexpr size_t kNoticed = 16;
  constexpr int kMostTried = 64;  // So that a look costs no more in a crowd.
  const Ship& self = looker.ship;
  const auto senses = [&](ShipHandle handle) {
    const Ship* ship = Find(scene.ships, handle);
    return ship != nullptr && ship->present &&
           contacts.Override(self.team, handle) != v1::SetVisibility::VISIBILITY_HIDDEN &&
           Senses(scene, looker, *ship, handle == self.target);
  };
  int tried = 0;
  const auto notices = [&](ShipHandle handle) {
    return handle != self.target && ++tried <= kMostTried && senses(handle);
  };
  seen_ = scene.index.Nearest({.asker = &self,
                               .from = self.motion.position,
                               .within_m = SenseLimit(looker),
                               .side = ShipIndex::Side::kEnemies,
                               .count = kNoticed,
                               .accepts = notices});
  if (senses(self.target)) seen_.ships[seen_.size++] = self.target;
}

}  // namespace sortie::pilot
