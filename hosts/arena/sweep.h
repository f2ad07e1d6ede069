#pragma once

#include <LinearMath/btTransform.h>

#include <span>

#include "hosts/arena/scenery.h"

namespace sortie::arena {

// The space that a box passes through as it moves without turning. The tests are exact, so no
// speed lets it pass through anything.
struct Sweep {
  Box Bounds() const;
  bool Touches(std::span<const btVector3, 3> triangle) const;
  bool Touches(const Box& box) const;
  bool Touches(const Scenery::Ball& ball) const;
  // Both move during the same time.
  bool Touches(const Sweep& other) const;

  btTransform end;
  btVector3 half_size;
  btVector3 move;
};

}  // namespace sortie::arena
