#pragma once

#include "pilot/sense/contacts.h"
#include "pilot/sense/sight.h"

namespace sortie::pilot {

// The enemies that one ship's own senses found when it last looked.
class Lookout {
 public:
  void Look(const Scene& scene, const Contacts& contacts, const Looker& looker);
  bool Sees(ShipHandle ship) const { return std::ranges::find(seen_, ship) != seen_.end(); }
  const ShipIndex::Found& seen() const { return seen_; }

 private:
  ShipIndex::Found seen_{};
};

}  // namespace sortie::pilot
