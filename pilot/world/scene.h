#pragma once

#include "pilot/world/clock.h"
#include "pilot/world/level.h"
#include "pilot/world/ship.h"
#include "pilot/world/ship_index.h"

namespace sortie::pilot {

// Everything that a world's pilots share. They only read it.
struct Scene {
  Ships ships;
  ShipIndex index;  // Of ships and obstacles.
  ShipIndex missiles;
  Level level;
  uint32_t level_edition = 0;  // Counts the ticks on which the level changed.
  Clock clock;
  Vec3 gravity = Vec3::Zero();
  size_t whiskers_per_ship = 0;
};

}  // namespace sortie::pilot
