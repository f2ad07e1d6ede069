// Where a formation's wingmen fly.
#pragma once

#include "pilot/squad/squad.h"

namespace sortie::pilot {

// From the leader, whose place is 0.
Vec3 Slot(v1::Formation formation, size_t place, float spacing_m);

// When the leader turns about on the spot, its wingmen find themselves on the other side of it.
// Their stations then change sides, so that they need not. `duties` are those of the flight's
// members.
void KeepSides(const Flight& flight, std::span<Duty> duties, Blackboard& blackboard);

}  // namespace sortie::pilot
