#pragma once

#include <cstdint>
#include <vector>

#include "pilot/world/ship.h"

namespace sortie::pilot {

// What each team knows about a contact whoever is looking at it. It is worked out once for all of
// the team's pilots.
class TeamPicture {
 public:
  void Update(const Ships& ships);

  // How many of a team's pilots are attacking the ship.
  int Attackers(uint32_t team, const Ship& contact) const;

  // From the data sheet, or for a ship that gives none, the fastest that it has been seen to fly.
  float TopSpeed(const Ship& contact) const;

 private:
  struct Contact {
    ShipHandle ship;
    float fastest_mps = 0;
  };

  std::vector<uint64_t> claims_;  // Team and target, sorted.
  std::vector<Contact> contacts_;
};

}  // namespace sortie::pilot
