#pragma once

#include <array>

#include "pilot/sense/situation.h"

namespace sortie::pilot {

// Where the ship goes over the next seconds if it takes up a velocity and keeps it, with the thrust
// that it has as its nose comes round. It looks further than a rollout, and less closely.
struct Track {
  static constexpr size_t kLegs = 7;

  using Times = std::array<float, kLegs + 1>;

  // What happens before `first_s` cannot be helped; the first leg covers just that.
  static Times TimesFor(float first_s, float horizon_s);

  Track(const Situation& situation, const Vec3& velocity, const Attitude& attitude,
        const Times& times);

  // Relative to the forecast position.
  Vec3 PointAt(float time_s) const;
  Vec3 VelocityAt(float time_s) const;

  Times times_s;
  std::array<Vec3, kLegs + 1> points;
  std::array<Vec3, kLegs + 1> velocities;
};

}  // namespace sortie::pilot
