#pragma once

#include "pilot/space/scene.h"

namespace sortie::pilot {

inline constexpr size_t kFewestWhiskers = 16;

// A ray that starts at an offset from wherever the ship is when it is cast. World axes.
struct Whisker {
  Vec3 offset;
  Vec3 direction;
  float length_m;
};

// Adds what a whisker found to the level. Returns false when it saw nothing but the ship's own
// body.
bool TakeWhisker(Ship& ship, const Whisker& whisker, float distance_m, Scene& scene);

}  // namespace sortie::pilot
