#pragma once

#include <LinearMath/btVector3.h>

#include <optional>
#include <vector>

#include "sortie/types.h"

namespace sortie::arena {

// What happened during a step.
struct Happenings {
  struct Shot {
    ShipId shooter;
    btVector3 position;
    btVector3 velocity;
  };
  struct Hit {
    ShipId ship;
    ShipId shooter;
    bool friendly;
    bool fatal;
    bool by_missile = false;
  };
  struct Contact {
    ShipId ship;
    std::optional<ShipId> other;  // Empty for the level.
    btVector3 side;               // The direction of the other thing, in the ship's axes.
    double speed_mps;
    bool with_rock = false;
  };
  struct Loss {
    enum class Cause { kEnemyFire, kFriendlyFire, kLevel, kCollision };

    ShipId ship;
    Cause cause;
    bool was_undamaged = false;
  };

  std::vector<Shot> shots;
  std::vector<Hit> hits;
  std::vector<Contact> contacts;
  std::vector<Loss> losses;  // In the order in which they happened.
  // The ids of missiles.
  std::vector<ShipId> launched;
  std::vector<ShipId> decoyed;
  std::vector<ShipId> spent;
  std::vector<ShipId> wrapped;  // Rocks that left the field and came in on the other side.
};

}  // namespace sortie::arena
