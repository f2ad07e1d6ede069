#pragma once

#include "pilot/core/air.h"
#include "pilot/core/clock.h"
#include "pilot/core/ship.h"
#include "pilot/space/level.h"
#include "pilot/space/ship_index.h"
#include "pilot/space/zones.h"

namespace sortie::pilot {

// Everything that a world's pilots share. They only read it.
struct Scene {
  bool AreEnemies(const Ship& a, const Ship& b) const {
    return relations.AreEnemies(a.side(), b.side());
  }
  bool AreAllies(const Ship& a, const Ship& b) const {
    return relations.AreAllies(a.side(), b.side());
  }

  Ships ships;
  Relations relations;
  ShipIndex index{relations};  // Of ships and obstacles.
  ShipIndex missiles{relations};
  Zones zones;
  float daylight = 1;
  Air air;
  Level level;
  uint32_t level_edition = 0;  // Counts the ticks on which the level changed.
  Clock clock;
  Vec3 gravity = Vec3::Zero();
  size_t whiskers_per_ship = 0;
  bool any_grounded = false;
};

}  // namespace sortie::pilot
