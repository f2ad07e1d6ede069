// Where aircraft take off, land and park. proto/sortie/v1/airfield.proto has the details.
#pragma once

#include <string>
#include <vector>

#include "sortie/types.h"

namespace sortie {

// All positions are on the surface. With parking alone, it is a base for ships without wings.
struct Airfield {
  // Aircraft take off and land from `start` towards `end`.
  struct Runway {
    std::string name;
    Vec3 start;
    Vec3 end;
    float width_m = 45;
    std::string reverse_name;  // For use the other way. Default: it is used one way only.
    bool right_hand_circuit = false;
  };
  // Taxiways join each other, and the runways, where they cross or come within 5 m.
  struct Taxiway {
    std::vector<Vec3> points;
  };
  struct Parking {
    Vec3 position;
    std::string name;  // Default: its place in the list, counted from "1".
  };

  uint32_t team = 0;  // It takes this team and its allies; 0 is all.
  std::vector<Runway> runways;
  std::vector<Taxiway> taxiways;
  std::vector<Parking> parking;
};

}  // namespace sortie
