// What a position in a fight is worth, in kills. It is a small neural network, which
// tools/fit_value fits to fights between drawn aircraft.
#pragma once

#include <array>

#include "pilot/families/wing/foresight/engagement.h"

namespace sortie::pilot::wing {

inline constexpr size_t kFeatures = 58;
inline constexpr size_t kFirstLayer = 120;
inline constexpr size_t kSecondLayer = 60;

// Ratios and cosines, each of about 1, so that they mean the same for any aircraft.
using Features = std::array<Wide, kFeatures>;
Features FeaturesOf(const Engagements& fight, const Matchup& matchup);

// Two layers of rectifiers and a sum.
struct ValueWeights {
  template <size_t kIn, size_t kOut>
  struct Layer {
    std::array<float, kIn * kOut> gains;  // Those of one input lie together.
    std::array<float, kOut> biases;
  };

  Wide Value(const Features& features) const;

  Layer<kFeatures, kFirstLayer> first;
  Layer<kFirstLayer, kSecondLayer> second;
  Layer<kSecondLayer, 1> last;
};

// How an aircraft's tightest turn compares with the reach of its guns. Fights differ so much with
// this that three small networks do better than one.
enum class Turns { kTight, kMiddling, kWide };
Turns TurnsOf(const Performance& can);
const ValueWeights& FittedWeights(Turns turns);

}  // namespace sortie::pilot::wing
