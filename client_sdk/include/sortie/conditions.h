// Zones, light and air. proto/sortie/v1/conditions.proto has the details.
#pragma once

#include <variant>

#include "sortie/types.h"

namespace sortie {

struct Zone {
  enum class Kind { kTerritory = 1, kKeepIn, kKeepOut, kCloud, kSearchlight };

  struct Box {
    Vec3 size;
  };
  struct Sphere {
    double radius;
  };
  // From the pose, along its forward direction. Only for a searchlight.
  struct Cone {
    double length;
    float half_angle_deg;
  };

  Kind kind = Kind::kKeepOut;
  Pose pose;
  std::variant<Box, Sphere, Cone> shape;
  uint32_t team = 0;        // A territory's owner, or the one team to keep in or out; 0 is all.
  float visibility_m = 50;  // Through a cloud.
};

// What aircraft fly in.
struct Air {
  Vec3 wind;                    // The velocity of the air.
  float origin_altitude_m = 0;  // Of the world's first origin, above sea level.
  // Default: it thins with altitude, as the standard atmosphere does.
  bool uniform_density = false;
};

struct Glow {
  bool lights = false;
  bool burning = false;
};

enum class Visibility { kBySenses, kSeen, kHidden };

}  // namespace sortie
