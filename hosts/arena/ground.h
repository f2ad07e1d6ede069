#pragma once

#include <LinearMath/btVector3.h>

namespace sortie::arena {

// The level's surface at one place.
struct Ground {
  btVector3 point{0, 0, 0};
  btVector3 normal{0, 0, 1};
};

}  // namespace sortie::arena
