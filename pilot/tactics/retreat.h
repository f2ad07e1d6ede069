#pragma once

#include "pilot/tactics/state.h"

namespace sortie::pilot {

// Brings TacticalMemory::goes_home up to date: whether its doctrine sends it back to its last
// berth, to be mended and armed.
void ConsiderGoingHome(Decision& decision);

// Whether its doctrine has it run from a fight.
bool RunsAway(const Decision& decision);

// Where a pilot that retreats by its doctrine makes for.
struct Refuge {
  Position point;
  Vec3 drift;
  const char* reason;
};
std::optional<Refuge> RefugeFor(const Decision& decision);

}  // namespace sortie::pilot
