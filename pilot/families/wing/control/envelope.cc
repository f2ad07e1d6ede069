#include "pilot/families/wing/control/envelope.h"

namespace sortie::pilot::wing {

void Envelope::FindBestSpeeds() {
  constexpr int kSpeeds = 32;
  // The best rate of turn is much the same over a wide band, and speed is worth having.
  constexpr float kAsGood = 0.995F;
  const float low_mps = std::min(1.3F * stall_mps(), 0.9F * max_speed_mps);
  const float step_mps = (0.95F * max_speed_mps - low_mps) / (kSpeeds - 1);
  float best_rate = 1e-3F;
  best_turn_mps = best_climb_mps = top_speed_mps = low_mps;
  climb_mps = -kFar;
  for (int i = 0; i < kSpeeds; ++i) {
    const float speed_mps = low_mps + step_mps * static_cast<float>(i);
    const float rate = std::sqrt(std::max(Square(SustainedLoad(speed_mps)) - 1, 0.0F)) / speed_mps;
    best_rate = std::max(best_rate, rate);
    if (rate >= kAsGood * best_rate) best_turn_mps = speed_mps;
    const float excess = Excess(speed_mps, 1);
    if (excess > 0) top_speed_mps = speed_mps;
    if (excess * speed_mps <= climb_mps) continue;
    climb_mps = excess * speed_mps;
    best_climb_mps = speed_mps;
  }
}

}  // namespace sortie::pilot::wing
