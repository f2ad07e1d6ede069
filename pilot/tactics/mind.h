#pragma once

#include <optional>

#include "pilot/airfield/flight_strip.h"
#include "pilot/core/orders.h"
#include "pilot/core/random.h"
#include "pilot/families/thruster/guidance/navigator.h"
#include "pilot/families/thruster/guidance/trail.h"
#include "pilot/families/thruster/maneuvers/maneuver.h"
#include "pilot/families/wing/guidance/airway.h"
#include "pilot/families/wing/maneuvers/dogfight_memory.h"
#include "pilot/families/wing/maneuvers/raid_memory.h"

namespace sortie::pilot {

class Behavior;

// What a pilot remembers from one decision to the next. States and manoeuvres hold nothing
// themselves, so changing between them allocates nothing.
struct Mind {
  Mind(Orders& ship_orders, FlightStrip& ship_strip, const Random& seeded)
      : orders(&ship_orders), strip(ship_strip), random(seeded) {}

  Orders* orders;  // Its own, or its squad's while it leads.
  FlightStrip& strip;
  Random random;
  ShipHandle target;
  FightMemory fight;
  Navigator navigator;
  Trail trail;
  double state_since_s = kNever;

  std::optional<Position> station;  // Where it holds when nothing says where.
  // Being stuck at a wall again and again in one place.
  int times_stuck = 0;
  Position stuck_at = Position::Zero();
  double stuck_at_s = kNever;
  Position way_out = Position::Zero();
  Position cover = Position::Zero();
  double sought_cover_at_s = kNever;

  // An aircraft's.
  ProgressMonitor progress;
  DogfightMemory dogfight;
  RaidMemory raid;
  const Behavior* evading_from = nullptr;  // The state whose course it weaves about.
  Vec3 heading = Vec3::UnitX();            // That it weaves about.
  double threatened_at_s = kNever;
  bool diving = false;
  bool spinning = false;
};

}  // namespace sortie::pilot
