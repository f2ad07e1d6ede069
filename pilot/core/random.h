#pragma once

#include <cstdint>

#include "pilot/core/math.h"

namespace sortie::pilot {

// SplitMix64: eight bytes of state for each pilot, and the same numbers with any standard library.
class Random {
 public:
  Random(uint64_t world_seed, uint64_t ship_id) : state_(world_seed) { state_ = Next() ^ ship_id; }

  float Uniform(float low, float high) {
    return low + (high - low) * static_cast<float>(Next() >> 40U) * 0x1p-24F;
  }

  bool Chance(float probability) { return Uniform(0, 1) < probability; }

  Vec3 InCube() {
    const float x = Uniform(-1, 1);
    const float y = Uniform(-1, 1);
    return {x, y, Uniform(-1, 1)};
  }

 private:
  uint64_t Next() {
    uint64_t z = state_ += 0x9E3779B97F4A7C15U;
    z = (z ^ (z >> 30U)) * 0xBF58476D1CE4E5B9U;
    z = (z ^ (z >> 27U)) * 0x94D049BB133111EBU;
    return z ^ (z >> 31U);
  }

  uint64_t state_;
};

}  // namespace sortie::pilot
