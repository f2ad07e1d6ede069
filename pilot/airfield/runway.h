#pragma once

#include <string>

#include "pilot/core/air.h"
#include "pilot/core/math.h"

namespace sortie::pilot {

// One way of using a runway.
struct Runway {
  Vec3 heading() const { return Flat(along).normalized(); }
  // From the threshold: along it, to the right of it, and above the plane that it lies in.
  Vec3 Local(const Position& point) const {
    const Vec3 line = Between(start, point);
    const float along_m = line.dot(heading());
    return {along_m, line.dot(RightOf(along)),
            line.z() - slope() * std::clamp(along_m, 0.0F, length_m)};
  }
  Position At(const Vec3& local) const {
    return Moved(start,
                 heading() * local.x() + RightOf(along) * local.y() +
                     Vec3::UnitZ() * (local.z() + slope() * std::clamp(local.x(), 0.0F, length_m)));
  }
  // Whether a point is over it, or within `margin_m` of that.
  bool Holds(const Position& point, float margin_m) const {
    const Vec3 local = Local(point);
    return local.x() > -margin_m && local.x() < length_m + margin_m &&
           std::abs(local.y()) < half_width_m + margin_m;
  }
  float slope() const { return along.z() / Flat(along).norm(); }

  float Tailwind(const Air& air) const {
    return air.wind.dot(north == 0 ? heading() : Turned(heading(), north));
  }

  std::string name;
  Position start;
  Vec3 along;  // Unit.
  float length_m;
  float half_width_m;
  float circuit_side;  // 1 is to the right.
  float north = 0;     // As in Ship.
};

}  // namespace sortie::pilot
