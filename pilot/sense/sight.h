// Whether one ship's own senses find another.
#pragma once

#include "pilot/space/scene.h"

namespace sortie::pilot {

struct Looker {
  const Ship& ship;
  float awareness;
};

// No ship further off than this can be sensed, whatever the light.
float SenseLimit(const Looker& looker);

// A pilot always moves its head to keep a ship that it is `tracking` in view.
bool Senses(const Scene& scene, const Looker& looker, const Ship& other, bool tracking);

// The obstacle, or the ship far larger than `self`, that hides a point of the target.
const Ship* FindScreen(const Scene& scene, const Ship& self, const Position& point,
                       const Ship& target);

// Whether a move, which starts at `start` from the ship's centre, comes within a margin of its
// hull.
bool Grazes(const Ship& ship, const Vec3& start, const Vec3& span, float margin_m);

}  // namespace sortie::pilot
