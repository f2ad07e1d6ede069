#pragma once

#include <vector>

#include "pilot/families/wing/guidance/intent.h"
#include "pilot/families/wing/routes/corridor.h"

namespace sortie::pilot::wing {

// A way over the ground that an aircraft can turn and climb along, and how to follow it.
struct AirRoute {
  struct Point {
    Vec3 at;        // As in Corridor.
    float heading;  // It runs on past a whole turn.
    float along_m;
    float least_height_m;  // Any lower, and the rest cannot be flown.
  };
  // Where an aircraft is on the route.
  struct Fix {
    size_t leg = 0;
    float along_m = 0;
    float left_m = 0;
  };

  bool empty() const { return points.empty(); }
  float LeftAfter(const Fix& fix) const { return points.back().along_m - fix.along_m; }
  // It looks only forwards from the last fix, since a spiral passes over itself.
  Fix Locate(const Vec3& at, const Fix& last) const;
  // Beyond the ends, it goes straight on.
  Point At(float along_m, const Fix& near) const;
  // The course that gets an aircraft at that fix and height on to the route, and keeps it there.
  Intent::Course CourseAt(const Fix& fix, float height_m, const Path& path,
                          const Situation& situation) const;

  Position origin = Position::Zero();
  std::vector<Point> points;  // None, or at least two.
};

}  // namespace sortie::pilot::wing
