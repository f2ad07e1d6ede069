#pragma once

#include <LinearMath/btVector3.h>

#include <span>

#include "hosts/arena/dice.h"

namespace sortie::arena {

// It can push as hard in any direction, at once.
struct PointMass {
  double accel_mps2;
  double top_mps;
};

// The least time that it is found to need from rest at the first point, passing within that radius
// of each of the others.
double BestTime(const PointMass& mass, std::span<const btVector3> points, double radius_m,
                Dice& dice);

}  // namespace sortie::arena
