#pragma once

#include "pilot/families/wing/guidance/intent.h"
#include "pilot/families/wing/guidance/situation.h"

namespace sortie::pilot::wing {

struct StationKeeping {
  Intent::Course course;
  float speed_mps;
  float speeding_mps2;
};

// Joins a place that moves and turns with the leader, from any distance, and stays there.
StationKeeping KeepStationOn(const Situation& situation, const Ship& leader, const Vec3& place);

}  // namespace sortie::pilot::wing
