#pragma once

#include "pilot/sense/contacts.h"
#include "pilot/sense/sight.h"

namespace sortie::pilot {

// The enemies that one ship's own senses found when it last looked.
class Lookout {
 public:
  void Look(const Scene& scene, const Contacts& contacts, const Looker& looker);
  bool Sees(ShipHandle ship) const { return std::ranges::find(seen_, ship) != seen_.end(); }
  std::span<const ShipHandle> seen() const { return seen_; }

 private:
  std::vector<ShipHandle> seen_;
};

}  // namespace sortie::pilot
