#include "pilot/families/wing/control/envelope.h"

namespace sortie::pilot::wing {

void Envelope::FindBestSpeeds() {
  const float low_mps = std::min(kEnvelope.search_from_stall * stall_mps(),
                                 kEnvelope.search_from_at_most * max_speed_mps);
  const float step_mps =
      (kEnvelope.search_to * max_speed_mps - low_mps) / (kEnvelope.search_speeds - 1);
  float best_rate = 1e-3F;
  best_turn_mps = best_climb_mps = top_speed_mps = low_mps;
  climb_mps = -kFar;
  for (int i = 0; i < kEnvelope.search_speeds; ++i) {
    const float speed_mps = low_mps + step_mps * static_cast<float>(i);
    const float rate = std::sqrt(std::max(Square(SustainedLoad(speed_mps)) - 1, 0.0F)) / speed_mps;
    best_rate = std::max(best_rate, rate);
    if (rate >= kEnvelope.as_good_a_turn * best_rate) best_turn_mps = speed_mps;
    const float excess = Excess(speed_mps, 1);
    if (excess > 0) top_speed_mps = speed_mps;
    if (excess * speed_mps <= climb_mps) continue;
    climb_mps = excess * speed_mps;
    best_climb_mps = speed_mps;
  }
}

}  // namespace sortie::pilot::wing
