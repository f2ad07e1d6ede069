#pragma once

#include "hosts/arena/scenery.h"

namespace sortie::arena {

inline constexpr double kCityCeilingM = 42;

// A town of avenues, alleys, squares, low roofs and bridges, about 500 m across.
Scenery GenerateCity(uint64_t seed);

}  // namespace sortie::arena
