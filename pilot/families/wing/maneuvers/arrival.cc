#include "pilot/families/wing/maneuvers/arrival.h"

#include "pilot/families/wing/guidance/airway.h"
#include "pilot/families/wing/guidance/approach.h"

namespace sortie::pilot::wing {
namespace {

constexpr float kStackStepM = 120;
constexpr float kLongestExtensionS = 70;
constexpr float kCircuitLoad = 1.32F;  // The most, to make up for the wind.

// It keeps its height until it must come down to the circuit's.
Intent Descend(const Situation& situation, Position goal, float radius_m, float speed_mps) {
  constexpr float kSlope = 0.1F;
  const float spare_m =
      kSlope * std::max(LevelDistance(situation.position(), goal) - 40 * speed_mps, 0.0F);
  if (situation.position().z() < goal.z() + spare_m)
    goal.z() = std::max(goal.z(), situation.position().z());
  return FlyTo(situation, goal, radius_m, speed_mps);
}

Intent JoinCircuit(const Situation& situation, FlightStrip& strip) {
  const Circuit& circuit = strip.circuit;
  const Runway& runway = *strip.runway;
  const Vec3 off = runway.Local(situation.position()) - circuit.entry;
  const bool is_near = Flat(off).norm() < 1.8F * circuit.turn_m;
  // From the wrong direction, it passes the entry on the outside and turns in.
  const bool is_placed = is_near && off.x() > -circuit.turn_m;
  const bool is_ready =
      off.z() < circuit.height_m / 2 && situation.path().speed_mps < 1.35F * circuit.speed_mps;
  if (is_placed && is_ready) strip.Note(PhaseEvent::kJoinsDownwind);
  if (!is_ready && Flat(off).norm() < 3 * circuit.turn_m)
    return Circle(situation, runway.At(circuit.entry), 0, circuit.speed_mps);
  return FlyTo(
      situation, runway.At(circuit.entry), circuit.turn_m / 2,
      Flat(off).norm() > 8 * circuit.turn_m ? situation.envelope.cruise_mps : circuit.speed_mps);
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
      circuit.aim_m + (is_downwind ? 2 * out_m + local.x() + 1.3F * std::abs(local.y())
                                   : -local.x() + std::abs(local.y()) / 2 +
                                         circuit.turn_m * (heading_off - std::sin(heading_off)));
  const float wanted_m = circuit.HeightAt(to_go_m);
  const float wanted = std::clamp(
      (wanted_m - local.z()) / (8 * speed_mps) - (wanted_m < circuit.height_m ? circuit.slope : 0),
      -Radians(8), Radians(8));
  // Lined up, the glide has been checked, and the usual margin would keep it off that.
  course.climb = heading_off < Radians(60) && !is_downwind
                     ? wanted
                     : ClimbToClear(situation, situation.path().heading(), wanted, 8 * speed_mps);

  if (is_downwind && local.x() < -circuit.final_m && heading_off > kPi / 2) {
    if (strip.number_one) strip.Note(PhaseEvent::kTurnsBase);
    if (local.x() < -circuit.final_m - kLongestExtensionS * speed_mps)
      strip.Note(PhaseEvent::kLeavesCircuit);
  } else if (!is_downwind && heading_off < Radians(20) &&
             std::abs(local.y()) < circuit.turn_m / 6) {
    strip.Note(PhaseEvent::kTurnsFinal);
  } else if (!is_downwind && local.x() > -circuit.final_m / 4) {
    strip.Note(PhaseEvent::kGoesAround);
    strip.setback = "it is not lined up";
    ++strip.misses;
  }
  const float pace_mps = is_downwind
                             ? circuit.speed_mps
                             : std::max(1.12F * ApproachSpeed(situation), 0.9F * circuit.speed_mps);
  return {.way = course,
          .max_load = kCircuitLoad,
          .speed_mps = std::max(pace_mps, 1.4F * situation.envelope.stall_mps()),
          .low = !is_downwind && heading_off < Radians(60)};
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
                           kStackStepM * static_cast<float>(strip.stack_level));
  return Circle(situation, strip.runway->At(stack), 0, 1.1F * circuit.speed_mps);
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
