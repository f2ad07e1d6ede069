#pragma once

#include <array>
#include <span>

#include "pilot/families/thruster/guidance/situation.h"

namespace sortie::pilot::thruster {

// Where the ship goes over the next seconds if it takes up a velocity and keeps it, with the thrust
// that it has as its nose comes round. It looks further than a rollout, and less closely.
struct Track {
  static constexpr size_t kLegs = 7;

  using Times = std::array<float, kLegs + 1>;

  // What happens before `first_s` cannot be helped; the first leg covers just that.
  static Times TimesFor(float first_s, float horizon_s);

  // Relative to the forecast position.
  Vec3 PointAt(float time_s) const;
  Vec3 VelocityAt(float time_s) const;

  Times times_s;
  std::array<Vec3, kLegs + 1> points;
  std::array<Vec3, kLegs + 1> velocities;
};

// The tracks of up to eight moves, one in each lane.
struct Tracks {
  Tracks(const Situation& situation, std::span<const Move> moves, const Track::Times& times);

  Track At(size_t lane) const;

  Track::Times times_s;
  WideVec3 wanted;
  std::array<WideVec3, Track::kLegs + 1> points;
  std::array<WideVec3, Track::kLegs + 1> velocities;
};

}  // namespace sortie::pilot::thruster
