#pragma once

#include <span>

#include "hosts/arena/dice.h"
#include "hosts/arena/scenery.h"
#include "sortie/types.h"

namespace sortie::arena {

// Rocks pass through each other, and nothing changes their course.
struct Rock {
  ShipId id = 0;
  btVector3 position{0, 0, 0};
  btVector3 velocity{0, 0, 0};
  double radius_m = 10;
};

// The reference field is centred on the origin: a square at a height of 0, or a cube.
inline constexpr double kFieldM = 1500;

// Where ships may start and be sent in the field.
std::vector<btVector3> FieldSpots(bool flat, uint64_t seed);

// Fills a tenth of the square, or a fiftieth of the cube, and leaves the starts free.
std::vector<Rock> ScatterRocks(bool flat, std::span<const btVector3> starts, Dice& dice);

}  // namespace sortie::arena
