#include "pilot/airfield/circuit.h"

namespace sortie::pilot {
namespace {

struct CircuitTuning {
  // Of the stall speed: in the circuit, on the base leg, and as planned for the final. Higher makes
  // the circuit larger; lower leaves less margin in its turns.
  float speed_ratio = 1.55F;
  float base_ratio = 1.45F;
  float approach_ratio = 1.25F;
  // Its turns are planned at this bank, at no more than this share of what its doctrine allows, and
  // with this share of the wind behind it. Steeper, and a transport is carried wide.
  float bank = Radians(26);
  float bank_share = 0.85F;
  float wind_share = 0.6F;
  // The base leg's length. Shorter leaves no time to judge the last turn.
  float base_s = 6;
  // The base leg takes as long as at this share of the circuit's speed, with its rolling in and
  // out. More spaces landings wider than was meant; less, closer.
  float base_pace = 0.87F;
  // The final begins this long before it must be stable, and lasts at least so long. Shorter, and
  // the flaps are still moving by then; longer wastes time and fuel.
  float settle_s = 16;
  float least_final_s = 32;
  // The downwind leg is at least so many turn radii long. Less, and it has no time to settle.
  float downwind_turns = 3.5F;
  // It can lose height along that at this gradient. Steeper, and it turns base high and fast.
  float let_down_slope = 0.07F;
  // It may begin a straight-in this far over the glide. More, and it gains speed to get down.
  float over_glide_m = 40;
  // It aims this long past the threshold, at the stall speed. Less, and it may land short; more
  // wastes runway.
  float aim_s = 3;
  // The aiming point is within the runway's length over this. Lower leaves less of a short one.
  float aim_divisor = 8;
  // A glide that is this much steeper has a longer flare, and so aims at this share of that. More
  // lands long.
  float steep = 0.04F;
  float steep_aim_share = 0.25F;
  // The glide gives this sink, within these gradients. Steeper needs a harder flare; shallower
  // passes lower over the ground.
  float sink_mps = 3.5F;
  float least_slope = 0.052F;
  float most_slope = 0.09F;
  // Times are worked out for a wind of at most this share of the stall speed. Near 1, they have no
  // end.
  float most_wind_share = 0.8F;
};
constexpr CircuitTuning kCircuit;

float PlannedLoad(const v1::Airmanship& airmanship) {
  const float allowed_deg =
      std::min(airmanship.low_bank_deg(),
               airmanship.has_route_bank_deg() ? airmanship.route_bank_deg() : kFar);
  return 1 / std::cos(std::min(kCircuit.bank, kCircuit.bank_share * Radians(allowed_deg)));
}

}  // namespace

Circuit::Circuit(const Runway& runway, const Lander& lander, const Layout& chosen)
    : layout(chosen) {
  const float stall_mps = lander.StallOver(runway);
  const float most_wind_mps = kCircuit.most_wind_share * stall_mps;
  speed_mps = kCircuit.speed_ratio * stall_mps;
  const float base_mps = kCircuit.base_ratio * stall_mps;
  approach_mps = kCircuit.approach_ratio * stall_mps;
  headwind_mps = std::clamp(-runway.Tailwind(lander.air), -most_wind_mps, most_wind_mps);
  const float load = PlannedLoad(lander.airmanship);
  turn_m = TurnRadius(base_mps + kCircuit.wind_share * layout.wind_mps, load);
  hold_m = TurnRadius(speed_mps + kCircuit.wind_share * layout.wind_mps, load);
  aim_m = std::min(kCircuit.aim_s * stall_mps, runway.length_m / kCircuit.aim_divisor);
  aim_m *= std::lerp(1.0F, kCircuit.steep_aim_share, Ramp(layout.steeper, 0, kCircuit.steep));
  slope = std::clamp(kCircuit.sink_mps / approach_mps, kCircuit.least_slope, kCircuit.most_slope) +
          layout.steeper;
  final_m = std::max(lander.airmanship.stable_height_m() / slope - aim_m +
                         kCircuit.settle_s * approach_mps,
                     kCircuit.least_final_s * approach_mps) +
            layout.longer_s * approach_mps + layout.higher_m / slope;
  if (layout.straight_in) {
    height_m = slope * (final_m + aim_m);
    entry = {-final_m, 0, height_m};
  } else {
    height_m = std::max(lander.airmanship.circuit_height_m() + layout.higher_m,
                        slope * (final_m + aim_m + turn_m));
    downwind_m = layout.side * (2 * turn_m + kCircuit.base_s * speed_mps);
    entry = {std::max(runway.length_m / 2, kCircuit.downwind_turns * turn_m - final_m), downwind_m,
             height_m};
  }
  hold = entry + Vec3(layout.hold_along * hold_m, layout.side * layout.hold_aside * hold_m,
                      layout.hold_above_m);
}

float Circuit::DownwindToGo(float along_m) const {
  const float out_m = std::max(-along_m, final_m);
  return along_m + out_m + BaseToGo({-out_m, downwind_m, 0}, kPi);
}

float Circuit::BaseToGo(const Vec3& local, float heading_off) const {
  const float across_m = std::max(std::abs(local.y()) - turn_m * (1 - std::cos(heading_off)), 0.0F);
  return turn_m * (heading_off - std::sin(heading_off)) + across_m + aim_m - local.x();
}

float Circuit::SecondsFromDownwind(float along_m) const {
  const float out_m = std::max(-along_m, final_m);
  return (along_m + out_m) / (speed_mps + headwind_mps) +
         SecondsFromBase({-out_m, downwind_m, 0}, kPi);
}

float Circuit::SecondsFromBase(const Vec3& local, float heading_off) const {
  const float straight_m = aim_m - local.x() - turn_m * std::sin(heading_off);
  return straight_m / (approach_mps - headwind_mps) +
         (BaseToGo(local, heading_off) - straight_m) / (kCircuit.base_pace * speed_mps);
}

float Circuit::SecondsFromEntry() const {
  return layout.straight_in ? SecondsFromBase(entry, 0) : SecondsFromDownwind(entry.x());
}

float Circuit::spare_height_m() const {
  return layout.straight_in ? kCircuit.over_glide_m
                            : kCircuit.let_down_slope * (entry.x() + final_m);
}

}  // namespace sortie::pilot
