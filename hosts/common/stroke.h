#pragma once

#include <algorithm>
#include <utility>

namespace sortie::hosts {

// A control's travel since it last turned back.
struct Stroke {
  // Whether it has just turned back, by more than a twentieth of full travel.
  bool Reverses(double position) {
    constexpr double kTravel = 0.05;
    low = std::min(low, position);
    high = std::max(high, position);
    const bool rises = direction <= 0 && position - low > kTravel;
    const bool falls = direction >= 0 && high - position > kTravel;
    if (!rises && !falls) return false;
    low = high = position;
    return std::exchange(direction, rises ? 1 : -1) != 0;
  }

  double low = 1;
  double high = -1;
  int direction = 0;  // 0 until it first moves.
};

}  // namespace sortie::hosts
