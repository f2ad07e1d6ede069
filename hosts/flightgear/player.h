#pragma once

#include "hosts/flightgear/frame.h"
#include "hosts/flightgear/setup.h"

namespace sortie::flightgear {

// The player's aircraft, by the flags, or else by what FlightGear says, or else by how fast it is
// flying. Pilots learn the rest. Speeds are indicated.
struct PlayerType {
  static constexpr double kLengthM = 9;
  static constexpr double kSpanM = 11;
  static constexpr double kHeightM = 3;

  PlayerType(const Setup::Figures& given, const Frame& frame);

  // Without its gun.
  std::string Sheet() const;

  double stall_mps;
  double cruise_mps;
  double top_mps;
  double max_g;
};

}  // namespace sortie::flightgear
