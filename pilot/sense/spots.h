#pragma once

#include <optional>

#include "pilot/sense/situation.h"

namespace sortie::pilot {

enum class Sight { kHidden, kInSight };

// The place, a short straight flight away, that is quickest to reach and is hidden from `other`,
// or has it in sight.
std::optional<Position> FindSpot(const Situation& situation, const Ship& other, Sight sight);

}  // namespace sortie::pilot
