#pragma once

#include "tests/support/flight.h"

namespace sortie::testing {

// A multirotor, or for every fourth seed a helicopter, with its figures and its stick drawn.
inline ShipSpec Rotorcraft(uint64_t seed) {
  arena::Dice dice(seed, 0);
  return arena::DrawRotorcraft(seed % 4 == 0 ? arena::Helicopter() : arena::Multirotor(1), dice);
}

inline double TiltDeg(const Craft& craft) {
  return btDegrees(std::acos(std::min(craft.pose.getBasis()[2][2], 1.0)));
}

}  // namespace sortie::testing
