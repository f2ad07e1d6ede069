#include "pilot/families/wing/maneuvers/arrival.h"

#include "pilot/families/wing/guidance/airway.h"
#include "pilot/families/wing/guidance/approach.h"

namespace sortie::pilot::wing {
namespace {

struct ArrivalTuning {
  // Inbound, it stays under a line of this gradient that reaches the circuit's height so long
  // before the entry. Steeper or later, and it arrives high and fast.
  float descent_slope = 0.1F;
  float level_before_s = 40;
  // Between the levels of the holding stack. Less, and those who wait pass close to each other.
  float stack_step_m = 120;
  // Of the circuit's speed, while it holds. Higher, and it has more to lose before it can join.
  float holding_speed_ratio = 1.1F;

  // In the circuit's turn radii from the entry: where it slows down, where it circles if it is too
  // high or fast, and where it joins. Too near, and it passes the entry without joining.
  float slow_within_turns = 8;
  float circle_within_turns = 3;
  float join_within_turns = 1.8F;
  // Of the circuit's speed. Higher, and it joins too fast for the turns; near 1, it circles long.
  float join_speed_ratio = 1.35F;

  // In g, the most, to make up for the wind. Lower, and it is blown through the runway's line.
  float max_load = 1.32F;
  // Track flown in the base turn, for each metre across. Lower, and it starts down too early.
  float base_track_ratio = 1.3F;
  // It takes out an error of height in this time, at no more than this angle. Quicker or steeper,
  // and its speed swings; slower, and it turns final off the glide.
  float height_time_s = 8;
  float steepest = Radians(8);
  // It climbs over ground that is this far ahead. Shorter, and it must climb more steeply.
  float terrain_look_s = 8;
  // Within this of the runway's heading it gives up its ground clearance. Wider, and it does so
  // over ground that has not been checked.
  float glide_within = Radians(60);
  // It is on final within this of the runway's heading. Wider, and the final begins in a turn.
  float final_within = Radians(20);
  // The longest that it extends the downwind leg for another. Shorter, and it leaves the circuit
  // often.
  float longest_extension_s = 70;
  // On base it flies the faster of these multiples of the approach speed and the circuit's, and
  // never under the third, of the stall speed. Lower risks a stall in the turn; higher lands fast.
  float base_approach_ratio = 1.12F;
  float base_circuit_ratio = 0.9F;
  float least_stall_margin = 1.4F;
  // It is on final within the turn radius over the first of the centre line, and goes round if it
  // is not by the final's length over the second. A higher first or a lower second makes more go
  // round.
  float on_line_divisor = 6;
  float last_chance_divisor = 4;
};
constexpr ArrivalTuning kArrival;

// It keeps its height until it must come down to the circuit's.
Intent Descend(const Situation& situation, Position goal, float radius_m, float speed_mps) {
  const float spare_m =
      kArrival.descent_slope *
      std::max(LevelDistance(situation.position(), goal) - kArrival.level_before_s * speed_mps,
               0.0F);
  if (situation.position().z() < goal.z() + spare_m)
    goal.z() = std::max(goal.z(), situation.position().z());
  return FlyTo(situation, goal, radius_m, speed_mps);
}

Intent JoinCircuit(const Situation& situation, FlightStrip& strip) {
  const Circuit& circuit = strip.circuit;
  const Runway& runway = *strip.runway;
  const Vec3 off = runway.Local(situation.position()) - circuit.entry;
  const bool is_near = Flat(off).norm() < kArrival.join_within_turns * circuit.turn_m;
  // From the wrong direction, it passes the entry on the outside and turns in.
  const bool is_placed = is_near && off.x() > -circuit.turn_m;
  const bool is_ready = off.z() < circuit.height_m / 2 &&
                        situation.path().speed_mps < kArrival.join_speed_ratio * circuit.speed_mps;
  if (is_placed && is_ready) strip.Note(PhaseEvent::kJoinsDownwind);
  if (!is_ready && Flat(off).norm() < kArrival.circle_within_turns * circuit.turn_m)
    return Circle(situation, runway.At(circuit.entry), 0, circuit.speed_mps);
  return FlyTo(situation, runway.At(circuit.entry), circuit.turn_m / 2,
               Flat(off).norm() > kArrival.slow_within_turns * circuit.turn_m
                   ? situation.envelope.cruise_mps
                   : circuit.speed_mps);
}

// The downwind leg, and then the turn through the base leg on to the runway's line.
Intent FlyCircuit(const Situation& situation, FlightStrip& strip) {
  const Circuit& circuit = strip.circuit;
  const Runway& runway = *strip.runway;
  const Vec3 local = runway.Local(situation.position());
  const float speed_mps = situation.path().speed_mps;
  const float out_m = std::max(-local.x(), circuit.final_m);
  const bool is_downwind = strip.phase() == Phase::kDownwind;
  const float heading_off = AngleBetween(Flat(situation.motion().velocity), runway.heading());

  Intent::Course course =
      is_downwind
          ? OntoLine(situation, -runway.heading(), circuit.downwind_m - local.y(), circuit.turn_m)
          : OntoLine(situation, runway.heading(), local.y(), circuit.turn_m);
  const float to_go_m =
      circuit.aim_m + (is_downwind
                           ? 2 * out_m + local.x() + kArrival.base_track_ratio * std::abs(local.y())
                           : -local.x() + std::abs(local.y()) / 2 +
                                 circuit.turn_m * (heading_off - std::sin(heading_off)));
  const float wanted_m = circuit.HeightAt(to_go_m);
  const float wanted = std::clamp((wanted_m - local.z()) / (kArrival.height_time_s * speed_mps) -
                                      (wanted_m < circuit.height_m ? circuit.slope : 0),
                                  -kArrival.steepest, kArrival.steepest);
  // Lined up, the glide has been checked, and the usual margin would keep it off that.
  course.climb = heading_off < kArrival.glide_within && !is_downwind
                     ? wanted
                     : ClimbToClear(situation, situation.path().heading(), wanted,
                                    kArrival.terrain_look_s * speed_mps);

  if (is_downwind && local.x() < -circuit.final_m && heading_off > kPi / 2) {
    if (strip.number_one) strip.Note(PhaseEvent::kTurnsBase);
    if (local.x() < -circuit.final_m - kArrival.longest_extension_s * speed_mps)
      strip.Note(PhaseEvent::kLeavesCircuit);
  } else if (!is_downwind && heading_off < kArrival.final_within &&
             std::abs(local.y()) < circuit.turn_m / kArrival.on_line_divisor) {
    strip.Note(PhaseEvent::kTurnsFinal);
  } else if (!is_downwind && local.x() > -circuit.final_m / kArrival.last_chance_divisor) {
    strip.Note(PhaseEvent::kGoesAround);
    strip.setback = "it is not lined up";
    ++strip.misses;
  }
  const float pace_mps = is_downwind
                             ? circuit.speed_mps
                             : std::max(kArrival.base_approach_ratio * ApproachSpeed(situation),
                                        kArrival.base_circuit_ratio * circuit.speed_mps);
  return {
      .way = course,
      .max_load = kArrival.max_load,
      .speed_mps = std::max(pace_mps, kArrival.least_stall_margin * situation.envelope.stall_mps()),
      .low = !is_downwind && heading_off < kArrival.glide_within};
}

}  // namespace

Intent Arrive(const Situation& situation, FlightStrip& strip, float travel_mps) {
  const Circuit& circuit = strip.circuit;
  if (strip.runway == nullptr)
    return Circle(situation,
                  Moved(strip.airfield->centre(),
                        Vec3::UnitZ() * (2 * situation.doctrine.airmanship().circuit_height_m())),
                  0, travel_mps);
  if (strip.phase() == Phase::kInbound)
    return Descend(situation, strip.runway->At(circuit.entry), circuit.turn_m, travel_mps);
  if (strip.phase() == Phase::kJoin) return JoinCircuit(situation, strip);
  if (strip.phase() != Phase::kHolding) return FlyCircuit(situation, strip);
  const Vec3 stack =
      circuit.entry + Vec3(2 * circuit.turn_m, Sign(circuit.downwind_m) * circuit.turn_m,
                           kArrival.stack_step_m * static_cast<float>(strip.stack_level));
  return Circle(situation, strip.runway->At(stack), 0,
                kArrival.holding_speed_ratio * circuit.speed_mps);
}

Doing DescribeArrival(const FlightStrip& strip) {
  if (strip.runway == nullptr) return {"wait", "it has no wheels to land on"};
  if (strip.phase() == Phase::kInbound) return {"inbound", "it is still far from the airfield"};
  if (strip.phase() == Phase::kHolding) return {"wait", "others land before it"};
  if (strip.phase() == Phase::kJoin) return {"join", "it is next in the circuit"};
  if (strip.phase() == Phase::kBase) return {"base", "it is far enough past the runway to turn in"};
  return {"downwind", strip.number_one ? "it has joined the circuit"
                                       : "another aircraft is landing ahead of it"};
}

}  // namespace sortie::pilot::wing
