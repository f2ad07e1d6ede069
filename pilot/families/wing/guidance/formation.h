#pragma once

#include "pilot/families/wing/guidance/intent.h"
#include "pilot/families/wing/guidance/situation.h"

namespace sortie::pilot::wing {

// A place that moves and turns with a leader. It is given along the leader's track, to the left of
// that, and up.
struct MovingPlace {
  MovingPlace(const Situation& situation, const Ship& leader, const Vec3& place);

  Vec3 ahead;         // The leader's track.
  Vec3 leader_accel;  // What its wings show to be coming.
  Vec3 error;         // From the aircraft to the place.
  Vec3 velocity;      // Through the air.
  Vec3 accel;
};

struct StationKeeping {
  Intent::Course course;
  float speed_mps;
  float speeding_mps2;
};

// Joins a place that moves and turns with the leader, from any distance, and stays there.
StationKeeping KeepStationOn(const Situation& situation, const Ship& leader, const Vec3& place);

}  // namespace sortie::pilot::wing
