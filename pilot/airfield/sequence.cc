#include "pilot/airfield/sequence.h"

namespace sortie::pilot {
namespace {

struct SequenceTuning {
  // One joins this much too early, and draws out its downwind leg by what is left of that. Less
  // leaves gaps; more makes the circuit long.
  float early_s = 15;
  // It goes before another if it has less than this share of that one's fuel, or is in trouble.
  // Nearer to 1, the noise in their gauges sets the order.
  float thirstier_share = 0.93F;
  // After waiting this long, it is passed only by those in trouble. Longer, and a full tank waits
  // for as long as others keep coming.
  float patience_s = 900;
  // It is taken to lose height at this gradient before it joins. Steeper, and it is late.
  float let_down_slope = 0.12F;
  // Between the levels of the holding stack. Less, and those who wait pass close to each other.
  float stack_step_m = 150;
  // Two with no power share a runway only this far apart. Less, and one runs into the other.
  float gliders_apart_s = 50;
  // Nobody joins the circuit of a runway that has been blocked this long. Shorter, and one that
  // stops there for a moment breaks the flow.
  float blocked_s = 30;
};
constexpr SequenceTuning kSequence;

constexpr Phases kOnItsWayDown = kInTheCircuit | Phases{Phase::kFinal};

float SecondsToLand(const Ship& ship, const FlightStrip& strip) {
  const Circuit& circuit = strip.circuit;
  const Runway& runway = *strip.runway;
  const Vec3 local = runway.Local(ship.motion.position);
  if (strip.forced.is_on) return std::max(local.z(), 0.0F) / strip.forced.sink_mps;
  const Vec3 going = UnitOr(Flat(ship.motion.velocity), runway.heading());
  const auto turning_m = [&](const Vec3& way) {
    const float off = AngleBetween(going, UnitOr(way, going));
    return circuit.turn_m * (off - std::sin(off));
  };
  if (strip.phase() == Phase::kDownwind)
    return circuit.SecondsFromDownwind(local.x()) +
           (local.x() > -circuit.final_m ? turning_m(-runway.heading()) / circuit.speed_mps : 0);
  if (strip.IsIn(kOnApproach))
    return circuit.SecondsFromBase(local, AngleBetween(going, runway.heading()));
  const Vec3 line = Flat(Between(ship.motion.position, runway.At(circuit.entry)));
  const float track_m = std::max(
      line.norm() + turning_m(line),
      (local.z() - circuit.height_m - circuit.spare_height_m()) / kSequence.let_down_slope);
  return track_m / circuit.speed_mps + circuit.SecondsFromEntry();
}

bool GoesBefore(const Visitor& one, const Visitor& other, const Clock& clock) {
  const FlightStrip& a = *one.strip;
  const FlightStrip& b = *other.strip;
  if (a.urgent != b.urgent) return a.urgent;
  if (!a.urgent && b.phase() == Phase::kHolding && clock.Since(b.since_s) > kSequence.patience_s)
    return false;
  // What a type has lately burnt says less than what is in its tanks.
  return one.ship->vehicle == other.ship->vehicle
             ? a.fuel_share < kSequence.thirstier_share * b.fuel_share
             : a.endurance_s < kSequence.thirstier_share * b.endurance_s;
}

}  // namespace

float SpaceArrivals(std::span<const Visitor> visitors) {
  float glider_s = kFar;
  float free_in_s = 0;
  for (const auto& [ship, strip] : visitors) {
    const bool arrives =
        strip->runway != nullptr && strip->IsIn(kReturning | kOnItsWayDown | Phases{Phase::kGlide});
    strip->lands_in_s = arrives ? SecondsToLand(*ship, *strip) : kFar;
    if (strip->forced.is_on) glider_s = std::min(glider_s, strip->lands_in_s);
    if (strip->IsIn(kOnApproach))
      free_in_s = std::max(free_in_s, strip->lands_in_s + strip->roll_out.interval_s);
  }
  for (const auto& [ship, strip] : visitors) {
    strip->forced.is_crowded = strip->forced.is_on && strip->lands_in_s > glider_s &&
                               strip->lands_in_s < glider_s + kSequence.gliders_apart_s;
    const bool spirals = strip->phase() == Phase::kJoin && strip->circuit.layout.straight_in;
    const float lands_in_s = spirals ? strip->circuit.SecondsFromEntry() : strip->lands_in_s;
    strip->number_one =
        lands_in_s >= free_in_s && std::abs(lands_in_s - glider_s) > ForcedLanding::kIntervalS;
  }
  return glider_s;
}

const Visitor* NextToJoin(std::span<const Visitor> visitors, const Clock& clock,
                          std::vector<Visitor>& room) {
  room.clear();
  const Visitor* next = nullptr;
  bool spiral_is_taken = false;
  for (const Visitor& visitor : visitors) {
    const FlightStrip& strip = *visitor.strip;
    if (strip.IsIn(kOnItsWayDown)) room.push_back(visitor);
    if (strip.phase() == Phase::kJoin && strip.circuit.layout.straight_in) spiral_is_taken = true;
    if (strip.phase() == Phase::kHolding && (next == nullptr || GoesBefore(visitor, *next, clock)))
      next = &visitor;
  }
  if (next == nullptr || spiral_is_taken) return nullptr;
  std::ranges::sort(
      room, {}, [](const Visitor& one) { return std::pair(one.strip->lands_in_s, one.ship->id); });
  float free_in_s = 0;
  for (const Visitor& one : room)
    free_in_s = std::max(free_in_s, one.strip->lands_in_s) + one.strip->roll_out.interval_s;
  const FlightStrip& strip = *next->strip;
  if (strip.blocked_since_s != kNever && clock.Since(strip.blocked_since_s) > kSequence.blocked_s)
    return nullptr;
  const float early_s =
      std::min(kSequence.early_s, strip.circuit.layout.extension_m / strip.circuit.speed_mps);
  if (!strip.circuit.layout.straight_in && strip.lands_in_s < free_in_s - early_s) return nullptr;
  // It does not cut in ahead of a thirstier one that is about to report.
  const bool yields = std::ranges::any_of(visitors, [&](const Visitor& other) {
    return other.strip->phase() == Phase::kInbound &&
           other.strip->lands_in_s < strip.lands_in_s + strip.roll_out.interval_s &&
           GoesBefore(other, *next, clock);
  });
  return yields ? nullptr : next;
}

// Newcomers go on top, and nobody comes down on one that has yet to leave its level.
void StackUp(std::span<const Visitor> visitors, std::vector<Visitor>& stack) {
  stack.clear();
  for (const Visitor& visitor : visitors) {
    if (visitor.strip->phase() == Phase::kHolding) {
      stack.push_back(visitor);
    } else {
      visitor.strip->stack_m = kFar;
    }
  }
  std::ranges::sort(stack, {}, [](const Visitor& one) {
    return std::tuple(one.strip->stack_m, one.strip->fuel_share, one.ship->id);
  });
  float given_m = -kFar;
  float flown_m = -kFar;
  for (const auto& [ship, strip] : stack) {
    const Position centre = strip->airfield->centre();
    const float floor_m = Between(centre, strip->runway->At(strip->circuit.hold)).z();
    const float stays_m = strip->stack_m < kFar ? strip->stack_m : -kFar;
    strip->stack_m = given_m = std::max(std::max(floor_m, given_m) + kSequence.stack_step_m,
                                        std::min(stays_m, flown_m + kSequence.stack_step_m));
    flown_m = Between(centre, ship->motion.position).z();
  }
  for (const auto& [ship, strip] : visitors) {
    if (strip->phase() == Phase::kJoin && !stack.empty())
      strip->stack_m = stack[0].strip->stack_m - kSequence.stack_step_m / 2;
  }
}

}  // namespace sortie::pilot
