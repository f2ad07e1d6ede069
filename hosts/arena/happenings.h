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
    // These two are for an aircraft that touched something.
    double health = 0;     // Just before.
    const char* how = "";  // As a clause, such as "a wing tip touched".
  };
  // Wheels have met the ground, as they do again after each bounce.
  struct Touchdown {
    ShipId ship;
    btVector3 position;
    double sink_mps;
    double speed_mps;   // Over the ground.
    double airborne_s;  // Before it.
  };
  // These two are of a bomb or a rocket.
  struct Release {
    ShipId shooter;
    bool is_bomb;
  };
  struct Impact {
    ShipId shooter;
    bool is_bomb;
    btVector3 position;
    // Seen from above, to the centre of the nearest enemy surface vehicle, if there is one.
    std::optional<double> miss_m;
  };

  std::vector<Shot> shots;
  std::vector<Hit> hits;
  std::vector<Contact> contacts;
  std::vector<Loss> losses;  // In the order in which they happened.
  std::vector<Touchdown> touchdowns;
  std::vector<Release> releases;
  std::vector<Impact> impacts;
  // The ids of missiles.
  std::vector<ShipId> launched;
  std::vector<ShipId> decoyed;
  std::vector<ShipId> spent;
  std::vector<ShipId> shot_down;  // They are spent too.
  std::vector<ShipId> wrapped;    // Rocks that left the field and came in on the other side.
};

}  // namespace sortie::arena
