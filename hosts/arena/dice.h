#pragma once

#include <cstdint>
#include <random>

namespace sortie::arena {

// Seeded numbers that are the same with any standard library.
class Dice {
 public:
  // Different streams of one seed are unrelated.
  Dice(uint64_t seed, uint64_t stream) {
    std::seed_seq sequence{seed, seed >> 32U, stream, stream >> 32U};
    engine_.seed(sequence);
  }

  double Between(double low, double high) {
    return low + (high - low) * static_cast<double>(engine_() >> 11U) * 0x1p-53;
  }
  // Bell-shaped, with a standard deviation of 1, and never beyond 3.
  double Normal() {
    double sum = 0;
    for (int i = 0; i < 3; ++i) sum += Between(-1, 1);
    return sum;
  }
  bool Chance(double probability) { return Between(0, 1) < probability; }
  size_t Below(size_t count) { return engine_() % count; }
  uint64_t Bits() { return engine_(); }

 private:
  std::mt19937_64 engine_;
};

}  // namespace sortie::arena
