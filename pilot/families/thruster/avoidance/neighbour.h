#pragma once

#include "pilot/families/thruster/guidance/situation.h"

namespace sortie::pilot::thruster {

// How near two hulls come to each other.
struct Pass {
  float gap_m;
  float in_s;
  Vec3 away;
};

// The same for eight moves, with the share of each move at which it happens.
struct Passes {
  Wide gap_m;
  Wide share;
  WideVec3 away;
};

// Another ship or an obstacle, as a pilot expects it to move.
struct Neighbour {
  // The closest pass while the pilot's ship moves from `start` to `start + span`, as seen from the
  // neighbour's centre; `in_s` is a share of the move. A gap beyond `enough_m` may be understated.
  Pass PassBy(const Situation& situation, const Vec3& start, const Vec3& span,
              float enough_m) const;
  // Only `lanes` are of interest.
  Passes PassBy(const Situation& situation, const WideVec3& start, const WideVec3& span,
                float enough_m, uint32_t lanes) const;

  const Ship* ship;
  Vec3 position;  // Relative to the pilot's ship.
  Vec3 velocity;  // Of its nearest part.
  VelocityChange change;
  float clearance_m;
  float wanted_gap_m;
  float horizon_s;
  bool can_trigger;
};

}  // namespace sortie::pilot::thruster
