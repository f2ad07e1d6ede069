// Fights within the pilot's own model of a fight.
#pragma once

#include <vector>

#include "pilot/core/random.h"
#include "pilot/families/wing/foresight/value.h"

namespace sortie::pilot::wing {

struct Sample {
  std::array<float, kFeatures> features;
  float worth;
};

struct Sparring {
  std::vector<Sample> samples;
  // Summed over the fights.
  int fights = 0;
  double kills = 0;
  double losses = 0;
};

// Flies drawn fights by these weights until it has so many samples, each with its λ-return.
Sparring Spar(Turns turns, const ValueWeights& weights, size_t samples, Random random);

}  // namespace sortie::pilot::wing
