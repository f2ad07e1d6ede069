// Zones, light and air. proto/sortie/v1/conditions.proto has the details.
#pragma once

#include <variant>

#include "sortie/types.h"

namespace sortie {

struct Zone {
  // BEGIN GENERATED: enums Zone.Kind
  enum class Kind {
    // Its team's ships are not chased into it.
    kTerritory = 1,
    // Pilots stay within all of these, and outside all of the next. One that finds itself on the
    // wrong side flies to the nearest place on the right one. They see and fire through them.
    kKeepIn,
    kKeepOut,
    // Hides ships from eyes.
    kCloud,
    // Lights ships as by day.
    kSearchlight,
    // A sphere that pulls like a planet, from any distance. While a world has any, up to 16, they
    // take the place of its uniform gravity for all but aircraft, and "up" leads away from them.
    kGravity,
    // Its team's pilots make for the nearest when they retreat and have no berth to go back to.
    kRallyPoint,
  };
  // END GENERATED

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
  uint32_t team = 0;        // A territory's owner, or the one team that it is for; 0 is all.
  float visibility_m = 50;  // Through a cloud.
  float gravity_mps2 = 0;   // At the surface of a sphere of gravity.
};

// BEGIN GENERATED: structs Air Glow
// The air that aircraft fly in. A world starts with still air, and with its origin at sea level.
struct Air {
  // The velocity of the air, per second. ShipStates.local_winds adds to it.
  Vec3 wind;
  // How far the world's first origin is above sea level; m, within 100,000.
  float origin_altitude_m = 0;
  // Whether the air is as dense everywhere as at sea level. Default: it thins with altitude, as the
  // standard atmosphere does.
  bool uniform_density = false;
};

// What gives a ship away to eyes in the dark. Its muzzle flashes are known from Tick.shots.
struct Glow {
  // It is seen at 70% of the range by day.
  bool lights = false;
  // At 150%, by day as well.
  bool burning = false;
};
// END GENERATED

// BEGIN GENERATED: enums SetVisibility.Visibility
enum class Visibility {
  // The senses decide again.
  kBySenses,
  kSeen,
  kHidden,
};
// END GENERATED

}  // namespace sortie
