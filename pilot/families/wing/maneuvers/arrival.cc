#include "pilot/families/wing/maneuvers/arrival.h"

#include "pilot/families/wing/guidance/airway.h"
#include "pilot/families/wing/guidance/approach.h"
#include "pilot/families/wing/guidance/ring.h"

namespace sortie::pilot::wing {
namespace {

struct ArrivalTuning {
  // Inbound, it stays under a line of this gradient that reaches the circuit's height so long
  // before the entry. Steeper or later, and it arrives high and fast.
  float descent_slope = 0.1F;
  float level_before_s = 40;

  // Beyond so many of the holding circle's radii, it flies there as to any point. Fewer arrive
  // square to it; more go further without a route's care for the ground.
  float ring_within_radii = 2.5F;
  // Within this share of the radius, it is on the circle, which is known to be clear. More trusts
  // ground that has not been checked.
  float on_ring_share = 0.2F;
  // It comes down past others who wait on a circle this much wider. Less passes close to them.
  float passing_radii = 1.4F;

  // In the circuit's turn radii from the entry: where it slows down, and where it joins. Too near,
  // and it passes the entry without joining.
  float slow_within_turns = 8;
  float join_within_turns = 1.8F;
  // Of the circuit's speed. Higher, and it joins too fast for the turns; near 1, it circles long.
  float join_speed_ratio = 1.35F;
  // It leaves a spiral within this of the runway's heading, and under this multiple of that speed.
  // Wider or faster, and it swings through the runway's line.
  float leave_spiral_within = Radians(25);
  float leave_spiral_speed = 1.15F;

  // In g, the most, to make up for the wind. Lower, and it is blown through the runway's line.
  float max_load = 1.32F;
  // It takes out an error of height in this time, at no more than this angle beyond the glide's.
  // Quicker or steeper, and its speed swings; slower, and it turns final off the glide.
  float height_time_s = 8;
  float steepest = Radians(7);
  // It climbs over ground that is this far ahead, or this far on a way that has been checked.
  // Shorter, and it must climb more steeply; longer, and it climbs for slopes outside its turn.
  float terrain_look_s = 15;
  float checked_look_s = 5;
  // Within this of the runway's heading it gives up its ground clearance. Wider, and it does so
  // over ground that has not been checked.
  float glide_within = Radians(60);
  // Until it is within this of the runway's heading, it turns no tighter than this share of the
  // circuit's radius. Tighter shortens the final; wider goes through the runway's line.
  float base_turn_until = Radians(95);
  float base_turn_share = 0.95F;
  // It is on final within this of the runway's heading. Wider, and the final begins in a turn.
  float final_within = Radians(20);
  // It may draw out the downwind leg this much further than was checked. Less, and it leaves the
  // circuit for want of a moment.
  float overrun_s = 3;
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

float SafeSpeed(const Situation& situation, float speed_mps) {
  return std::max(speed_mps, kArrival.least_stall_margin * situation.envelope.stall_mps());
}

float ClimbBy(const Situation& situation, float height_m) {
  return std::clamp(height_m / (kArrival.height_time_s * situation.path().speed_mps),
                    -kArrival.steepest, kArrival.steepest);
}

// Round the holding circle, or one so many times as wide, to a height over the airfield.
Intent FlyHold(const Situation& situation, const FlightStrip& strip, double height_m, float radii) {
  const Circuit& circuit = strip.circuit;
  Position centre = strip.runway->At(circuit.hold);
  centre.z() = height_m;
  const float speed_mps = SafeSpeed(situation, circuit.speed_mps);
  const float out = LevelDistance(centre, situation.position()) / circuit.hold_m;
  if (out > kArrival.ring_within_radii * radii)
    return FlyTo(situation, centre, circuit.hold_m, speed_mps);
  // A spiral meets the final on the runway's heading, and a hold the downwind leg on that one's.
  const float turn = circuit.layout.straight_in ? circuit.layout.side : -circuit.layout.side;
  Intent::Course course = OntoRing(situation, centre, radii * circuit.hold_m, turn);
  const bool is_checked = out < 1 + kArrival.on_ring_share;
  course.climb = ClimbToClear(situation, situation.path().heading(),
                              ClimbBy(situation, Between(situation.position(), centre).z()),
                              (is_checked ? kArrival.checked_look_s : kArrival.terrain_look_s) *
                                  situation.path().speed_mps);
  return {.way = course, .max_load = kArrival.max_load, .speed_mps = speed_mps};
}

Intent LetDown(const Situation& situation, const FlightStrip& strip) {
  const bool passes = Between(strip.airfield->centre(), situation.position()).z() > strip.stack_m;
  return FlyHold(situation, strip, strip.runway->At(strip.circuit.hold).z(),
                 passes ? kArrival.passing_radii : 1);
}

// Even with what it can lose on the way to the entry.
bool IsTooHighToJoin(const Situation& situation, const FlightStrip& strip) {
  const Circuit& circuit = strip.circuit;
  const Vec3 off = strip.runway->Local(situation.position()) - circuit.entry;
  return off.z() >
         circuit.spare_height_m() +
             kArrival.descent_slope *
                 std::max(Flat(off).norm() - kArrival.join_within_turns * circuit.turn_m, 0.0F);
}

Intent JoinFinal(const Situation& situation, FlightStrip& strip) {
  const Circuit& circuit = strip.circuit;
  const Vec3 off = strip.runway->Local(situation.position()) - circuit.entry;
  if (strip.number_one && std::abs(off.z()) < circuit.spare_height_m() &&
      std::abs(off.x()) < circuit.hold_m &&
      std::abs(off.y()) < kArrival.on_ring_share * circuit.hold_m &&
      situation.path().speed_mps <
          kArrival.leave_spiral_speed * SafeSpeed(situation, circuit.speed_mps) &&
      AngleBetween(Flat(situation.motion().velocity), strip.runway->heading()) <
          kArrival.leave_spiral_within)
    strip.Note(PhaseEvent::kTurnsBase);
  return LetDown(situation, strip);
}

Intent JoinDownwind(const Situation& situation, FlightStrip& strip) {
  const Circuit& circuit = strip.circuit;
  const Runway& runway = *strip.runway;
  const Vec3 off = runway.Local(situation.position()) - circuit.entry;
  const bool is_near = Flat(off).norm() < kArrival.join_within_turns * circuit.turn_m;
  const float speed_mps = SafeSpeed(situation, circuit.speed_mps);
  if (IsTooHighToJoin(situation, strip) ||
      (is_near && situation.path().speed_mps > kArrival.join_speed_ratio * speed_mps))
    return LetDown(situation, strip);
  // From the wrong direction, it passes the entry on the outside and turns in.
  if (is_near && off.x() > -circuit.turn_m) strip.Note(PhaseEvent::kJoinsDownwind);
  return FlyTo(situation, runway.At(circuit.entry), circuit.turn_m / 2,
               Flat(off).norm() > kArrival.slow_within_turns * circuit.turn_m
                   ? situation.envelope.cruise_mps
                   : speed_mps);
}

// Reports the end of the downwind leg or of the base leg.
void NoteProgress(const Situation& situation, FlightStrip& strip, const Vec3& local,
                  float heading_off) {
  const Circuit& circuit = strip.circuit;
  if (strip.phase() == Phase::kDownwind) {
    const float beyond_m = -local.x() - circuit.final_m;
    if (beyond_m < 0 || heading_off < kPi / 2) return;
    if (strip.number_one) {
      strip.Note(PhaseEvent::kTurnsBase);
    } else if (beyond_m > circuit.layout.extension_m + kArrival.overrun_s * circuit.speed_mps) {
      strip.Note(PhaseEvent::kLeavesCircuit);
    }
  } else if (heading_off < kArrival.final_within &&
             std::abs(local.y()) < circuit.turn_m / kArrival.on_line_divisor) {
    strip.Note(PhaseEvent::kTurnsFinal);
  } else if (local.x() > -circuit.final_m / kArrival.last_chance_divisor ||
             (!strip.must_land && circuit.slope * circuit.BaseToGo(local, heading_off) <
                                      situation.doctrine.airmanship().stable_height_m())) {
    strip.Note(PhaseEvent::kGoesAround);
    strip.setback = "it is not lined up";
    ++strip.misses;
  }
}

// The downwind leg, and then the turn through the base leg on to the runway's line.
Intent FlyCircuit(const Situation& situation, FlightStrip& strip) {
  const Circuit& circuit = strip.circuit;
  const Runway& runway = *strip.runway;
  const Vec3 local = runway.Local(situation.position());
  const bool is_downwind = strip.phase() == Phase::kDownwind;
  const float heading_off = AngleBetween(Flat(situation.motion().velocity), runway.heading());
  const bool is_gliding = !is_downwind && heading_off < kArrival.glide_within;

  Intent::Course course =
      is_downwind
          ? OntoLine(situation, -runway.heading(), circuit.downwind_m - local.y(), circuit.turn_m)
          : OntoLine(situation, runway.heading(), local.y(), circuit.turn_m);
  // A tighter turn on to the base leg would leave it still turning where the final should begin.
  if (!is_downwind && heading_off > kArrival.base_turn_until)
    course.max_bank = std::atan(Flat(situation.motion().velocity).squaredNorm() /
                                (kG * kArrival.base_turn_share * circuit.turn_m));
  const float wanted_m = circuit.HeightAt(is_downwind ? circuit.DownwindToGo(local.x())
                                                      : circuit.BaseToGo(local, heading_off));
  const float wanted =
      ClimbBy(situation, wanted_m - local.z()) - (wanted_m < circuit.height_m ? circuit.slope : 0);
  const bool is_checked = !is_downwind || std::abs(circuit.downwind_m - local.y()) <
                                              kArrival.on_ring_share * circuit.turn_m;
  // Lined up, the usual margin would keep it off the glide.
  course.climb =
      is_gliding ? wanted
                 : ClimbToClear(situation, situation.path().heading(), wanted,
                                (is_checked ? kArrival.checked_look_s : kArrival.terrain_look_s) *
                                    situation.path().speed_mps);
  NoteProgress(situation, strip, local, heading_off);
  const float pace_mps = is_downwind
                             ? circuit.speed_mps
                             : std::max(kArrival.base_approach_ratio * ApproachSpeed(situation),
                                        kArrival.base_circuit_ratio * circuit.speed_mps);
  return {.way = course,
          .max_load = kArrival.max_load,
          .speed_mps = SafeSpeed(situation, pace_mps),
          .low = is_gliding};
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
  if (strip.phase() == Phase::kHolding)
    return FlyHold(situation, strip,
                   strip.stack_m < kFar ? strip.airfield->centre().z() + strip.stack_m
                                        : strip.runway->At(circuit.hold).z(),
                   1);
  if (strip.phase() != Phase::kJoin) return FlyCircuit(situation, strip);
  return circuit.layout.straight_in ? JoinFinal(situation, strip) : JoinDownwind(situation, strip);
}

Doing DescribeArrival(const Situation& situation, const FlightStrip& strip) {
  if (strip.runway == nullptr) return {"wait", "it has no wheels to land on"};
  const Circuit::Layout& layout = strip.circuit.layout;
  if (strip.phase() == Phase::kInbound)
    return {"inbound", *strip.diversion.reason != 0 ? strip.diversion.reason
                                                    : "it is still far from the airfield"};
  if (strip.phase() == Phase::kHolding)
    return {"wait",
            strip.blocked_since_s != kNever ? "the runway is blocked" : "others land before it"};
  if (strip.phase() == Phase::kJoin) {
    if (layout.straight_in)
      return {"spiral", "the ground leaves no room for a circuit, so it comes straight in"};
    return IsTooHighToJoin(situation, strip) ? Doing{"spiral", "it is too high to join the circuit"}
                                             : Doing{"join", "it is next in the circuit"};
  }
  if (strip.phase() == Phase::kBase)
    return {"base", layout.straight_in ? "it has come down to the glide"
                                       : "it is far enough past the runway to turn in"};
  if (!strip.number_one) return {"downwind", "another aircraft is landing ahead of it"};
  return {"downwind", layout.side != strip.runway->circuit_side
                          ? "it has joined on the other hand, where the ground is lower"
                          : "it has joined the circuit"};
}

}  // namespace sortie::pilot::wing
