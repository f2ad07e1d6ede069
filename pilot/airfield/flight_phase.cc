#include "pilot/airfield/flight_phase.h"

namespace sortie::pilot {

std::span<const PhaseTransition> PhaseTransitions() {
  using enum Phase;
  using enum PhaseEvent;
  constexpr Phases kAway{kEnRoute, kFormUp};
  static constexpr PhaseTransition kTransitions[] = {
      // Departure. A craft that hovers goes straight up from its place.
      {kTaxiing | Phases{kParked}, kSentToRunway, kTaxiOut},
      {{kTaxiOut}, kLinesUp, kTakeOff},
      {{kTakeOff}, kLiftsOff, kClimbOut},
      {{kTakeOff}, kRejectsTakeOff, kRollOut},
      {{kClimbOut}, kReachesSafeHeight, kFormUp},
      {{kFormUp}, kSquadFormed, kEnRoute},
      {{kParked}, kLiftsOff, kEnRoute},

      // Arrival. A craft that hovers goes straight to its place.
      {kAway | kReturning | Phases{kParked}, kSentHome, kInbound},
      {{kInbound}, kReportsIn, kHolding},
      {{kHolding}, kClearedToJoin, kJoin},
      {{kJoin}, kJoinsDownwind, kDownwind},
      {{kDownwind, kJoin}, kTurnsBase, kBase},
      {{kBase}, kTurnsFinal, kFinal},
      {{kFinal}, kTouchesDown, kRollOut},
      {{kRollOut}, kSlowsToTaxi, kTaxiIn},
      {{kTaxiIn, kInbound}, kParks, kParked},

      // Another try.
      {kInTheCircuit, kLeavesCircuit, kHolding},
      {{kBase, kFinal, kRollOut}, kGoesAround, kGoAround},
      {{kGoAround}, kReachesSafeHeight, kHolding},

      // A change of orders. So near to the ground as on the final, that takes a go-around.
      {kReturning, kRecalled, kEnRoute},
      {{kFinal}, kRecalled, kGoAround},
      {{kParked, kTaxiOut}, kSentToParking, kTaxiIn},
      {kTaxiing, kToldToHold, kParked},

      // With no power.
      {kAway | kReturning | Phases{kClimbOut, kFinal, kGoAround}, kLosesPower, kGlide},
      {{kGlide}, kTurnsFinal, kFinal},
      {{kRollOut}, kStops, kParked},

      // Failure.
      {{kInbound, kHolding, kGoAround}, kGivesUp, kEnRoute},
      {kTaxiing, kGivesUp, kParked},
      {kAway | kReturning | Phases{kClimbOut, kFinal, kGoAround, kGlide}, kBailsOut, kBailedOut},

      // The host has spawned it, handed it over or moved it.
      {kAway | kReturning | Phases{kParked}, kFoundOnTheGround, kParked},
      {{kParked}, kFoundTakingOff, kTakeOff},
      {{kParked}, kFoundRollingOut, kRollOut},
      {kAway | kDeparting | kArriving | Phases{kParked, kGlide}, kDisplaced, kEnRoute},
  };
  return kTransitions;
}

std::optional<Phase> NextPhase(Phase phase, PhaseEvent event) {
  for (const PhaseTransition& transition : PhaseTransitions()) {
    if (transition.event == event && transition.from.Has(phase)) return transition.to;
  }
  return std::nullopt;
}

}  // namespace sortie::pilot
