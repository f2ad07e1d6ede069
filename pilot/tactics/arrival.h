#pragma once

#include "pilot/sense/situation.h"
#include "pilot/tactics/memory.h"

namespace sortie::pilot {

// Ends a GoTo, or moves a patrol on, once the ship has passed its point. Call every tick, because a
// fast ship can cross that between decisions.
void NoteArrival(const Situation& situation, Position last_position, TacticalMemory& memory);

}  // namespace sortie::pilot
