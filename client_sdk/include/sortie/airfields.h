// Where aircraft take off, land and park.
#pragma once

#include <string>
#include <vector>

#include "sortie/types.h"

namespace sortie {

// BEGIN GENERATED: structs Airfield
// Where aircraft take off, land and park. With parking alone, it is a base for ships that need no
// runway. All positions are on the surface, which the host also sends as part of the level. Using a
// name again replaces it. A world has at most 1,000.
struct Airfield {
  // Aircraft take off from `start` towards `end`, and land the same way.
  struct Runway {
    // Such as "09". Required, and different from the airfield's other runways.
    std::string name;
    // On the centre line, at least 50 m apart. Both are required.
    Vec3 start;
    Vec3 end;
    // m, 5 to 1,000. Default 45.
    float width_m = 45;
    // Its name for use the other way, such as "27". Default: it is used one way only.
    std::string reverse_name;
    // Whether the circuit is flown to the right of the way from `start` to `end`. It stays over
    // that ground when the runway is used the other way. Default: to the left.
    bool right_hand_circuit = false;
  };

  // Used both ways, but by one way's traffic at a time.
  struct Taxiway {
    // Its centre line: 2 or more.
    std::vector<Vec3> points;
  };

  struct Parking {
    // Required.
    Vec3 position;
    // Different from the airfield's others. Default: its place in the list, counted from "1".
    std::string name;
  };

  // It takes this team and its allies. Default 0: every team.
  uint32_t team = 0;
  // Up to 16.
  std::vector<Runway> runways;
  // Up to 1,000 points in all. They join each other, and the runways, where they cross or come
  // within 5 m.
  std::vector<Taxiway> taxiways;
  // 1 to 256. With a runway, each must be within 200 m of a taxiway or a runway, to whose nearest
  // point it is joined in a straight line.
  std::vector<Parking> parking;
};
// END GENERATED

}  // namespace sortie
