#pragma once

#include <LinearMath/btVector3.h>

#include <vector>

namespace sortie::arena {

// The way that a surface vehicle drives, seen from above: heights are left out.
struct Route {
  struct Place {
    btVector3 position;
    btVector3 direction;
  };

  double LengthM() const;
  // Where the vehicle has got to. There must be a point.
  Place Here() const;
  // Returns whether it moved.
  bool Drive(double dt_s);

  std::vector<btVector3> points;
  double speed_mps = 0;
  bool loops = false;  // From the last point to the first, for ever.
  double driven_m = 0;
  double stops_short_m = 0;  // Of the last point, to leave room for those ahead.
};

}  // namespace sortie::arena
