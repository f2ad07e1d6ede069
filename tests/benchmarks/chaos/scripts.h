// The games that are in flight during a campaign.
#pragma once

#include <functional>

#include "hosts/arena/dice.h"
#include "hosts/arena/match.h"
#include "tests/benchmarks/chaos/audit.h"

namespace sortie::chaos {

// Its pilot bails out, and it is meant to crash.
inline constexpr float kWreckHealth = 0.05F;

// Called before each tick.
using Director = std::function<void()>;

struct Script {
  std::string name;
  arena::Scenery scenery;
  double hz;
  double longest_s;
  // Spawns the ships and gives their orders.
  std::function<Director(arena::Match&, Audit&, arena::Dice&)> begin;
};

// Five aircraft and two airfields: one flies from parking to parking, one lands, one comes home
// damaged, one runs low on fuel, and one is abandoned.
Script AirMission();
// Two squads fight in a city, while couriers of a neutral team patrol its streets.
Script CityBattle(uint64_t seed);

}  // namespace sortie::chaos
