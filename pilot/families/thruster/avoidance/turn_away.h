// Turns that need no plan, for a craft that may be unable to stop.
#pragma once

#include <optional>
#include <span>

#include "pilot/families/thruster/guidance/situation.h"

namespace sortie::pilot::thruster {

// The sides of its body that a ship can pull its nose towards: along its own axes, in opposite
// pairs, and then between them.
std::span<const Vec3> Pulls(const Situation& situation);

// The quickest turn away from a wall that is close ahead, if there is one.
std::optional<Attitude> TurnFromWallAhead(const Situation& situation);

// Frees a ship that its own least speed presses against a wall.
class Unpinning {
 public:
  // The side of its body to pull the nose towards, for as long as it is pinned.
  std::optional<Vec3> Pull(const Situation& situation);

 private:
  double turned_at_s_ = kNever;  // When the nose last followed the pull, and to where.
  Vec3 nose_ = Vec3::UnitX();
  uint8_t pull_ = 0;
  bool is_pinned_ = false;
};

}  // namespace sortie::pilot::thruster
