#include "pilot/families/thruster/model/delay_scan.h"

#include "pilot/families/thruster/model/prediction_error.h"

namespace sortie::pilot::thruster {

float BestDelay(const CraftModel& model, const std::array<AxisParameters, kAxisCount>& values,
                const std::array<AxisTrace, kAxisCount>& traces, uint32_t axes) {
  constexpr Wide kSteps = {0, 1, 2, 3, 4, 5, 6, 7};
  const auto best_of = [&](Wide delays_s) {
    Wide shares{};
    for (uint32_t left = axes; left != 0;) {
      const int axis = TakeLowest(left);
      Guesses guesses(model.sheet(axis), {&values[axis], 1});
      guesses.delay_s = delays_s;
      const Wide error = PredictionError(traces[axis], guesses, /*alike=*/false).mean_square;
      shares += error / (Most(error) + 1e-12F);
    }
    return delays_s[LeastLane(shares, kAllLanes)];
  };
  const float step_s = model.sheet(0).Plausible()[kDelay].high / (kWidth - 1);
  const float rough_s = best_of(kSteps * step_s);
  return best_of(Max((kSteps - 4) * (step_s / 6) + rough_s, 0));
}

}  // namespace sortie::pilot::thruster
