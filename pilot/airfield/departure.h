// Ways to climb away from a runway, and how steep the country makes them.
#pragma once

#include "pilot/airfield/runway.h"
#include "pilot/space/level.h"

namespace sortie::pilot {

struct ClimbOut {
  float turn;      // To the right, before it goes straight again.
  float gradient;  // The least that clears the level.
};

// From a point in the open: straight on, unless that needs more than `easy_gradient` and a turn
// needs less. `turning` is 1 or -1 for the side that it has begun to turn to, or 0.
ClimbOut BestClimbOut(const Level& level, const Position& from, const Vec3& heading,
                      float speed_mps, float easy_gradient, float turning);

// How much the country beyond a runway counts against it, in m/s of headwind.
float DepartureCost(const Level& level, const Runway& runway, float stall_mps);

}  // namespace sortie::pilot
