#pragma once

#include "pilot/engine/chain_of_command.h"
#include "pilot/engine/dispatcher.h"
#include "pilot/engine/frames.h"
#include "pilot/engine/memory_keeper.h"
#include "pilot/engine/repertoires.h"
#include "pilot/engine/world.h"
#include "pilot/space/hull_sweep.h"
#include "pilot/space/movers.h"
#include "pilot/space/primitives.h"
#include "pilot/space/route_planner.h"

namespace sortie::pilot {

struct World::Shared {
  Shared(Scene& scene, Agents& agents, Workers& workers, Radio& radio)
      : command(scene, agents, workers, radio),
        dispatcher(scene, agents, radio),
        memories(scene, agents, command, dispatcher),
        fences(scene.level),
        movers(scene.level),
        planner(scene.level),
        scratch(workers.size()) {}

  ChainOfCommand command;
  Dispatcher dispatcher;
  MemoryKeeper memories;
  size_t pilots = 0;
  size_t ghosts = 0;  // Ships that have been removed, and are still in the index.
  Repertoires repertoires;
  Primitives fences;
  Movers movers;
  Frames frames;
  RoutePlanner planner;
  std::vector<HullSweep> scratch;
  // The pilots that fly on this tick.
  struct Turn {
    uint32_t row;
    uint32_t slot;
  };
  std::vector<Turn> queue;
  std::vector<Turn> moved_down;  // Those whose commands go to a later row.
  // These two have an entry for each command.
  std::vector<std::pair<uint32_t, Disclosure>> disclosures;  // With the ship's slot.
  std::vector<uint8_t> has_news;  // That only one thread at a time may pass on.
  double forgot_felt_at_s = kNever;
};

}  // namespace sortie::pilot
