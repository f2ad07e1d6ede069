#pragma once

#include <vector>

#include "pilot/engine/world.h"
#include "server/session/frame.h"

namespace sortie::server {

// The flight of a bomb or a rocket. Hosts do not report those, so it is worked out from the sheet.
struct StoreFlight {
  static constexpr double kStepS = 0.25;

  StoreFlight(const pilot::World& world, const pilot::Ship& ship, size_t weapon);

  Position After(double time_s) const;

  bool is_bomb;
  float blast_m;
  std::vector<Position> path;  // A step apart, but for the last.
  double flight_s = 0;
  bool lands = false;
};

}  // namespace sortie::server
