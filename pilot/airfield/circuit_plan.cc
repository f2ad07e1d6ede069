#include "pilot/airfield/circuit_plan.h"

#include "pilot/airfield/swath.h"

namespace sortie::pilot {
namespace {

struct CircuitPlanTuning {
  // The glide is steepened in these steps, up to this. Steeper, and an aircraft gains speed on it.
  float slope_step = 0.015F;
  float steepest_slope = 0.145F;
  // A slow aircraft may come down as steeply as this, while it sinks no faster than this. More
  // cannot be flared.
  float steepest_slow_slope = 0.17F;
  float slow_sink_mps = 5.5F;
  // A circuit is raised in these steps, by at most so many, and a straight-in by more, as long as
  // its final is no longer than this. Fewer give up on deep valleys; more cost time to try.
  float height_step_m = 80;
  int circuit_steps = 8;
  int straight_in_steps = 30;
  float longest_final_m = 25'000;
  // What each of these is worth in seconds of flight; the first grows as the square of the steps.
  // Less leaves the published circuit for a small gain.
  float steeper_cost_s = 15;
  float other_hand_cost_s = 30;
  float straight_in_cost_s = 150;
  // It wants this much room below, and at most this share of its height. Less, and avoidance takes
  // it off its way; more finds no circuit in hills.
  float room_m = 110;
  float room_share = 0.55F;
  // On the final, this share of its height. Near 0, one that is a little low hits something.
  float final_room_share = 0.25F;
  // And to each side: on the final, and elsewhere, with this share of the turn's radius on top.
  // Less leaves none for a wide turn.
  float final_aside_m = 90;
  float aside_m = 80;
  float aside_turns = 0.15F;
  // The longest that the downwind leg is drawn out for another, tried in so many steps. Shorter,
  // and it leaves the circuit often.
  float longest_extension_s = 75;
  int extension_steps = 3;
  // Each poor approach adds this to the next final, so many times at most. Less, and an aircraft
  // that is slow to lose speed never settles.
  float longer_each_miss_s = 15;
  int most_lengthenings = 3;
  // The chords of a half circle. Fewer cut inside it.
  int chords = 6;
};
constexpr CircuitPlanTuning kCircuitPlan;

// In its radii from the entry: up the runway, and away from it.
constexpr std::pair<float, float> kHoldingPlaces[] = {{1, 1},  {0, 1},  {1.5F, 0},
                                                      {-1, 1}, {1, -1}, {0, -1}};

class Surveyor {
 public:
  Surveyor(const Runway& runway, const Circuit& circuit, const Level& level)
      : runway_(runway), circuit_(circuit), level_(level) {}

  bool IsFinalClear() const {
    const Circuit& circuit = circuit_;
    Swath swath(level_, runway_.At({circuit.aim_m, 0, 1}), kCircuitPlan.final_aside_m);
    const auto under_glide = [&](float to_go_m) {
      const float height_m = circuit.slope * to_go_m;
      return runway_.At(
          {circuit.aim_m - to_go_m, 0,
           height_m - std::min(kCircuitPlan.final_room_share * height_m, kCircuitPlan.room_m)});
    };
    const float whole_m = circuit.final_m + circuit.aim_m;
    const float near_m = kCircuitPlan.room_m / kCircuitPlan.final_room_share / circuit.slope;
    return swath.To(under_glide(std::min(near_m, whole_m))) &&
           (whole_m <= near_m || swath.To(under_glide(whole_m)));
  }

  // Backwards from the final, round a base leg that lies so far out, to beyond the entry.
  bool IsPatternClear(float out_m) const {
    const Circuit& circuit = circuit_;
    const float side = circuit.layout.side;
    const float straight_m = std::abs(circuit.downwind_m) - 2 * circuit.turn_m;
    const float glide_m = circuit.final_m + circuit.aim_m;
    Swath swath(level_, runway_.At({-circuit.final_m, 0, circuit.HeightAt(glide_m)}), Aside());
    swath.Skip(Under(-circuit.final_m, 0, circuit.HeightAt(glide_m)));
    if (out_m > circuit.final_m)
      swath.To(Under(-out_m, 0, circuit.HeightAt(out_m + circuit.aim_m)));
    for (int i = 1; i <= kCircuitPlan.chords; ++i) {
      const float angle = kPi * static_cast<float>(i) / kCircuitPlan.chords;
      const float across_m = 2 * i > kCircuitPlan.chords ? straight_m : 0;
      swath.To(Under(-out_m - circuit.turn_m * std::sin(angle),
                     side * (circuit.turn_m * (1 - std::cos(angle)) + across_m),
                     circuit.HeightAt(out_m + circuit.aim_m + circuit.turn_m * angle + across_m)));
    }
    return swath.To(Under(circuit.entry.x(), circuit.downwind_m, circuit.height_m));
  }

  bool IsHoldClear() const {
    const Circuit& circuit = circuit_;
    const Vec3& hold = circuit.hold;
    Swath swath(level_, runway_.At(circuit.entry), Aside());
    swath.Skip(Under(circuit.entry.x(), circuit.entry.y(), hold.z()));
    const float first = std::atan2(circuit.entry.y() - hold.y(), circuit.entry.x() - hold.x());
    for (int i = 0; i <= 2 * kCircuitPlan.chords; ++i) {
      const float angle = first + kPi * static_cast<float>(i) / kCircuitPlan.chords;
      const Position point = Under(hold.x() + circuit.hold_m * std::cos(angle),
                                   hold.y() + circuit.hold_m * std::sin(angle), hold.z());
      if (!(i == 0 ? swath.Skip(point) : swath.To(point))) return false;
    }
    return swath.Skip(Under(hold.x(), hold.y(), hold.z()));
  }

 private:
  float Aside() const { return kCircuitPlan.aside_m + kCircuitPlan.aside_turns * circuit_.turn_m; }
  Position Under(float along_m, float aside_m, float height_m) const {
    return runway_.At(
        {along_m, aside_m,
         height_m - std::min(kCircuitPlan.room_m, kCircuitPlan.room_share * height_m)});
  }

  const Runway& runway_;
  const Circuit& circuit_;
  const Level& level_;
};

// The circuit with a holding circle from which it can be joined.
std::optional<Circuit> WithHold(const Runway& runway, const Lander& lander, const Circuit& circuit,
                                const Level& level) {
  if (circuit.layout.straight_in)
    return Surveyor(runway, circuit, level).IsHoldClear() ? std::optional(circuit) : std::nullopt;
  Circuit::Layout layout = circuit.layout;
  for (; layout.hold_above_m < circuit.spare_height_m();
       layout.hold_above_m += kCircuitPlan.height_step_m) {
    for (const auto& place : kHoldingPlaces) {
      std::tie(layout.hold_along, layout.hold_aside) = place;
      const Circuit tried(runway, lander, layout);
      if (Surveyor(runway, tried, level).IsHoldClear()) return tried;
    }
    if (layout.hold_above_m > kCircuitPlan.circuit_steps * kCircuitPlan.height_step_m) break;
  }
  return std::nullopt;
}

float RoomToExtend(const Runway& runway, const Circuit& circuit, const Level& level) {
  if (circuit.layout.straight_in) return 0;
  const float step_m =
      kCircuitPlan.longest_extension_s * circuit.speed_mps / kCircuitPlan.extension_steps;
  float room_m = 0;
  for (int i = 0;
       i < kCircuitPlan.extension_steps &&
       Surveyor(runway, circuit, level).IsPatternClear(circuit.final_m + room_m + step_m);
       ++i)
    room_m += step_m;
  return room_m;
}

// Raises it until it is clear, or costs more than the best so far.
void TryLayout(const Runway& runway, const Lander& lander, Circuit::Layout layout, float cost_s,
               const Level& level, std::optional<CircuitPlan>& best) {
  const int steps =
      layout.straight_in ? kCircuitPlan.straight_in_steps : kCircuitPlan.circuit_steps;
  for (int step = 0; step <= steps; ++step) {
    layout.higher_m = kCircuitPlan.height_step_m * static_cast<float>(step);
    const Circuit circuit(runway, lander, layout);
    // Out along the downwind leg, and back.
    const float whole_s = cost_s + (layout.straight_in ? 1 : 2) * layout.higher_m / circuit.slope /
                                       circuit.approach_mps;
    const Surveyor surveyor(runway, circuit, level);
    if ((best && whole_s >= best->cost_s) ||
        (step > 0 && circuit.final_m > kCircuitPlan.longest_final_m) || !surveyor.IsFinalClear())
      return;
    if (!layout.straight_in && !surveyor.IsPatternClear(circuit.final_m)) continue;
    if (const std::optional<Circuit> held = WithHold(runway, lander, circuit, level)) {
      best = {*held, whole_s};
      return;
    }
  }
}

}  // namespace

std::optional<CircuitPlan> PlanCircuit(const Runway& runway, const Lander& lander, int misses,
                                       const Level& level) {
  Circuit::Layout layout{
      .longer_s = kCircuitPlan.longer_each_miss_s *
                  static_cast<float>(std::min(misses, kCircuitPlan.most_lengthenings)),
      .wind_mps = std::min(Flat(lander.air.wind).norm(), lander.StallOver(runway))};
  const Circuit usual(runway, lander, layout);
  const float steepest = std::clamp(kCircuitPlan.slow_sink_mps / usual.approach_mps,
                                    kCircuitPlan.steepest_slope, kCircuitPlan.steepest_slow_slope);
  std::optional<CircuitPlan> best;
  for (const bool straight_in : {false, true}) {
    layout.straight_in = straight_in;
    for (int step = 0;; ++step) {
      layout.steeper = kCircuitPlan.slope_step * static_cast<float>(step);
      if (usual.slope + layout.steeper > steepest) break;
      for (const float side : {runway.circuit_side, -runway.circuit_side}) {
        layout.side = side;
        TryLayout(runway, lander, layout,
                  kCircuitPlan.steeper_cost_s * Square(static_cast<float>(step)) +
                      (side != runway.circuit_side ? kCircuitPlan.other_hand_cost_s : 0) +
                      (straight_in ? kCircuitPlan.straight_in_cost_s : 0),
                  level, best);
      }
    }
  }
  if (!best) return best;
  best->circuit.is_clear = true;
  best->circuit.layout.extension_m = RoomToExtend(runway, best->circuit, level);
  return best;
}

}  // namespace sortie::pilot
