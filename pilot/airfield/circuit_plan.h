#pragma once

#include <optional>

#include "pilot/airfield/circuit.h"
#include "pilot/space/level.h"

namespace sortie::pilot {

struct CircuitPlan {
  Circuit circuit;
  float cost_s = 0;  // Over that of the published circuit in flat country.
};

// The cheapest that clears the level: higher, steeper, on the other hand, or straight in from a
// spiral. One that has had poor approaches is given a longer final.
std::optional<CircuitPlan> PlanCircuit(const Runway& runway, const Lander& lander, int misses,
                                       const Level& level);

}  // namespace sortie::pilot
