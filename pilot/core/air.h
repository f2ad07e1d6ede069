#pragma once

#include "pilot/core/math.h"

namespace sortie::pilot {

// The unit of load, whatever the world's gravity.
inline constexpr float kG = 9.81F;

// Of a level turn.
inline float TurnRadius(float speed_mps, float load) {
  return Square(speed_mps) / (kG * std::sqrt(std::max(Square(load) - 1, 0.05F)));
}

struct Air {
  // Against that at sea level. It follows the standard atmosphere within 1%, up to 20 km.
  float Density(double z) const {
    if (uniform_density) return 1;
    const float km = std::clamp(static_cast<float>(z) + origin_altitude_m, -2e3F, 4e4F) / 1000;
    return std::exp(km < 11 ? -km * (0.0947F + 0.00142F * km) : -1.2135F - (km - 11) / 6.34F);
  }

  Vec3 wind = Vec3::Zero();
  float origin_altitude_m = 0;
  bool uniform_density = false;
};

}  // namespace sortie::pilot
