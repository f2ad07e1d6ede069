#include "pilot/airfield/circuit.h"

#include "pilot/core/air.h"

namespace sortie::pilot {
namespace {

constexpr float kCircuitSpeed = 1.55F;  // Of the stall speed.
constexpr float kApproachSpeed = 1.25F;
constexpr float kSinkMps = 3.5F;
constexpr float kBaseS = 6;
constexpr float kFinalS = 32;
constexpr float kSteepestSlope = 0.14F;

}  // namespace

Circuit::Circuit(const Runway& runway, float stall_mps, float circuit_height_m, const Level& level)
    : speed_mps(kCircuitSpeed * stall_mps),
      height_m(circuit_height_m),
      turn_m(1.1F * TurnRadius(speed_mps, kLoad)),
      downwind_m(runway.circuit_side * (2 * turn_m + kBaseS * speed_mps)),
      final_m(kFinalS * kApproachSpeed * stall_mps),
      aim_m(std::min(3 * stall_mps, runway.length_m / 8)),
      slope(std::clamp(kSinkMps / (kApproachSpeed * stall_mps), 0.052F, 0.09F)),
      entry(2.5F * turn_m, downwind_m, height_m) {
  // The line that is tried lies under the glide, by more the further out.
  const auto clears = [&] {
    const float out_m = final_m + turn_m;
    return level.Sees(runway.At({aim_m, 0, 1}),
                      runway.At({aim_m - out_m, 0, 0.7F * slope * out_m}));
  };
  while (!(is_clear = clears()) && slope < kSteepestSlope) slope += 0.015F;
  height_m = entry.z() = std::max(height_m, slope * (final_m + turn_m));
}

}  // namespace sortie::pilot
