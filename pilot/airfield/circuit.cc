#include "pilot/airfield/circuit.h"

#include "pilot/core/air.h"

namespace sortie::pilot {
namespace {

struct CircuitTuning {
  // Of the stall speed: in the circuit, and as planned for the final. Higher makes the circuit
  // larger; lower leaves less margin in its turns.
  float speed_ratio = 1.55F;
  float approach_ratio = 1.25F;
  // On the radius of its turns. At 1, any wind carries it wide.
  float turn_slack = 1.1F;
  // The lengths of the base leg and the final. Shorter leaves less time to settle; longer keeps
  // others waiting.
  float base_s = 6;
  float final_s = 32;
  // The entry lies so many turn radii up the runway. Less, and the downwind leg is too short to
  // settle.
  float entry_turns = 2.5F;
  // It aims this long past the threshold, at the stall speed. Less, and it may land short; more
  // wastes runway.
  float aim_s = 3;
  // The glide gives this sink, within these gradients. Steeper needs a harder flare; shallower
  // passes lower over the ground.
  float sink_mps = 3.5F;
  float least_slope = 0.052F;
  float most_slope = 0.09F;
  // It is steepened in these steps to clear the level, up to this. Steeper, and an aircraft gains
  // speed on it.
  float slope_step = 0.015F;
  float steepest_slope = 0.14F;
  // The line that must be clear has this share of the gradient. Near 1, one that is a little low
  // hits something.
  float clear_share = 0.7F;
  // The aiming point is within the runway's length over this. Lower leaves less of a short one.
  float aim_divisor = 8;
};
constexpr CircuitTuning kCircuit;

}  // namespace

Circuit::Circuit(const Runway& runway, float stall_mps, float circuit_height_m, const Level& level)
    : speed_mps(kCircuit.speed_ratio * stall_mps),
      height_m(circuit_height_m),
      turn_m(kCircuit.turn_slack * TurnRadius(speed_mps, kLoad)),
      downwind_m(runway.circuit_side * (2 * turn_m + kCircuit.base_s * speed_mps)),
      final_m(kCircuit.final_s * kCircuit.approach_ratio * stall_mps),
      aim_m(std::min(kCircuit.aim_s * stall_mps, runway.length_m / kCircuit.aim_divisor)),
      slope(std::clamp(kCircuit.sink_mps / (kCircuit.approach_ratio * stall_mps),
                       kCircuit.least_slope, kCircuit.most_slope)),
      entry(kCircuit.entry_turns * turn_m, downwind_m, height_m) {
  // The line that is tried lies under the glide, by more the further out.
  const auto clears = [&] {
    const float out_m = final_m + turn_m;
    return level.Sees(runway.At({aim_m, 0, 1}),
                      runway.At({aim_m - out_m, 0, kCircuit.clear_share * slope * out_m}));
  };
  while (!(is_clear = clears()) && slope < kCircuit.steepest_slope) slope += kCircuit.slope_step;
  height_m = entry.z() = std::max(height_m, slope * (final_m + turn_m));
}

}  // namespace sortie::pilot
