#pragma once

#include "pilot/families/wing/guidance/flight_intent.h"
#include "pilot/sense/situation.h"

namespace sortie::pilot {

struct StationKeeping {
  FlightIntent::Course course;
  float speed_mps;
  float speeding_mps2;
};

// Joins a place that moves and turns with the leader, from any distance, and stays there.
StationKeeping KeepStationOn(const Situation& situation, const Ship& leader, const Vec3& place);

}  // namespace sortie::pilot
