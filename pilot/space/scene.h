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

  // Whether no wall, and no third ship's hull, is between their centres.
  bool HasLine(const Ship& from, const Ship& to) const {
    Sieve sieve = Sieve::For(from);
    sieve.ignored[1] = to.handle.life;
    return level.Sees(from.motion.position, to.motion.position, sieve);
  }
  bool has_planets() const { return zones.count(v1::Zone::KIND_GRAVITY) > 0; }
  // Aircraft know only uniform gravity.
  Vec3 GravityOn(const Ship& ship) const {
    return has_planets() && ship.vehicle->hovers ? zones.PullAt(ship.motion.position) : gravity;
  }
  // Without gusts.
  Vec3 WindAt(const Ship& ship) const { return ship.FromCompass(air.wind); }
  // The way up for a ship that is under that pull.
  Vec3 Zenith(const Vec3& pull) const {
    return has_planets() ? UnitOr(-pull, Vec3::UnitZ()) : Vec3::UnitZ();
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
  uint32_t wall_edition = 0;   // Likewise, but for doors and moving pieces.
  Clock clock;
  Vec3 gravity = Vec3::Zero();
  size_t whiskers_per_ship = 0;
  bool any_grounded = false;
};

}  // namespace sortie::pilot
