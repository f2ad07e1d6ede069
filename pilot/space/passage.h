#pragma once

#include <span>

#include "pilot/space/level_view.h"

namespace sortie::pilot {

// A flight along a line of points, to be tried against doors and against what moves.
struct Passage {
  Position from;
  std::span<const Vec3> points;  // From there.
  Vec3 drift;                    // The velocity of the line itself.
  float start_s;                 // From now.
  float start_mps;               // These two are along the line.
  float speed_mps;
  float accel_mps2;
  float radius_m;
  float length_m;     // The most that is tried.
  float least_m = 0;  // One that has not come so far when the foreseeable time is up is blocked.
  PieceTraits standing = 0;  // Pieces with any of these are in the way even at rest.
  // Nearer than this, it is too late to stop for a piece that is only expected back.
  float committed_m = kFar;
};

struct Obstruction {
  float along_m;
  const Piece* piece;  // Null if it was only too slow.
};

std::optional<Obstruction> FindObstruction(const LevelView& level, const Passage& passage);

}  // namespace sortie::pilot
