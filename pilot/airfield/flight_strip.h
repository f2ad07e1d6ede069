#pragma once

#include <memory>
#include <utility>

#include "pilot/airfield/airfield.h"
#include "pilot/airfield/circuit.h"
#include "pilot/airfield/flight_phase.h"
#include "pilot/airfield/glide.h"
#include "pilot/airfield/roll_out.h"
#include "pilot/airfield/taxi_path.h"

namespace sortie::pilot {

// Of one that cannot land where it was bound.
struct Diversion {
  static constexpr size_t kMostGivenUp = 4;

  const char* reason = "";            // Empty unless it has diverted.
  std::vector<std::string> given_up;  // Airfields that it has failed to land on.
  double sought_at_s = kNever;
};

// A ship's business with an airfield, named for the strip that a controller keeps for each flight.
// The dispatcher begins and ends it, the tower clears each step, and the pilot reports those that
// it flies.
class FlightStrip {
  Phase phase_ = Phase::kEnRoute;  // First, since every tick reads it.

 public:
  FlightStrip() = default;
  // As a pilot remembers it.
  explicit FlightStrip(Phase phase) : phase_(phase) {}

  Phase phase() const { return phase_; }
  bool IsIn(Phases phases) const { return phases.Has(phase_); }
  bool taxis() const { return IsIn(kTaxiing); }
  bool stands_or_rolls() const { return IsIn(kOnWheels); }

  // The only way on to another phase. Returns false if the event means nothing in this one.
  bool Note(PhaseEvent event) {
    const std::optional<Phase> next = NextPhase(phase_, event);
    phase_ = next.value_or(phase_);
    if (next) {
      turned_away = false;
      unstable_since_s = kNever;
    }
    return next.has_value();
  }
  void DropRoute() {
    taxi_path.Clear();
    edges.clear();
    place_m = limit_m = 0;
    pulls_off = false;
  }
  // All but its phase, and what it has learnt of the aircraft.
  void Clear() {
    const FlightStrip old = std::exchange(*this, {});
    phase_ = old.phase_;
    turn_radius_m = old.turn_radius_m;
    wheel_height_m = old.wheel_height_m;
  }
  void Abandon() {
    if (Note(PhaseEvent::kDisplaced)) Clear();
  }

  Phase reported = Phase::kEnRoute;  // As the tower last heard.
  const char* reason = "";           // For leaving, or for coming back.
  const char* setback = "";          // Why it last went round, or gave up a take-off.
  double since_s = kNever;           // Of its place in a queue.
  std::shared_ptr<const Airfield> airfield;
  const Runway* runway = nullptr;
  std::optional<size_t> parking;
  bool failed = false;        // There is no way to do it.
  bool urgent = false;        // It lands before the others.
  bool must_land = false;     // However poor its approach.
  bool was_abandoned = true;  // So that its orders are looked at afresh.
  bool gathers = false;       // It leads on slowly, since its squad has yet to join it.
  float fuel_share = 1;
  float endurance_s = kFar;
  Diversion diversion;
  ForcedLanding forced;

  // From the tower.
  bool cleared = false;  // The runway is its own.
  bool told_to_hold = false;
  bool number_one = false;  // Those ahead will have left the runway by the time that it lands.
  // How low it may go without the runway: lower as the one ahead gets nearer to leaving that.
  float decision_m = Circuit::kDecisionHeightM;
  float lands_in_s = kFar;
  double due_s = kNever;            // By when it should be on its final approach.
  double blocked_since_s = kNever;  // Of the runway, by something that stands on it.
  // Over the airfield: where it waits, or once it may join, where those who wait begin.
  float stack_m = kFar;
  Circuit circuit;
  RollOut roll_out;
  TaxiPath taxi_path;
  std::vector<std::pair<size_t, float>>
      edges;            // That are kept for it, and where each ends on the path.
  float hold_m = kFar;  // Where the path next enters a runway.
  float limit_m = 0;    // How far along the path it may go.
  const char* held_by = "";
  double moved_at_s = kNever;
  double planned_at_s = kNever;
  bool pulls_off = false;  // Its path leads only off the runway, to wait there.

  // From the pilot.
  float place_m = 0;
  float turn_radius_m = 0;  // The tightest on the ground.
  float wheel_height_m = 0;
  int misses = 0;  // Approaches that it has given up through no fault of others.
  double unstable_since_s = kNever;
  bool turned_away = false;  // From rising ground, as it climbs out.
  bool doomed = false;       // It cannot recover before the ground.
};

}  // namespace sortie::pilot
