// The phases of a flight from parking to parking, and the events that lead from one to the next.
#pragma once

#include <cstdint>
#include <initializer_list>
#include <optional>
#include <span>

namespace sortie::pilot {

// Their order means nothing.
enum class Phase : uint8_t {
  kEnRoute,  // It flies its orders.
  kParked,
  kTaxiOut,
  kTakeOff,
  kClimbOut,
  kFormUp,
  kInbound,
  kHolding,
  kJoin,
  kDownwind,
  kBase,
  kFinal,
  kGoAround,
  kRollOut,
  kTaxiIn,
  kGlide,  // It has lost its power.
  kBailedOut,
};

class Phases {
 public:
  constexpr Phases(std::initializer_list<Phase> phases) {
    for (const Phase phase : phases) bits_ |= 1U << static_cast<unsigned>(phase);
  }

  constexpr bool Has(Phase phase) const {
    return (bits_ >> static_cast<unsigned>(phase) & 1U) != 0;
  }
  constexpr Phases operator|(Phases other) const {
    other.bits_ |= bits_;
    return other;
  }

 private:
  uint32_t bits_ = 0;
};

inline constexpr Phases kTaxiing{Phase::kTaxiOut, Phase::kTaxiIn};
inline constexpr Phases kOnWheels =
    kTaxiing | Phases{Phase::kParked, Phase::kTakeOff, Phase::kRollOut};
inline constexpr Phases kTakingOff{Phase::kTakeOff, Phase::kClimbOut};
inline constexpr Phases kDeparting = kTakingOff | Phases{Phase::kTaxiOut};
inline constexpr Phases kInTheCircuit{Phase::kJoin, Phase::kDownwind, Phase::kBase};
// On the way back, and free to break that off.
inline constexpr Phases kReturning = kInTheCircuit | Phases{Phase::kInbound, Phase::kHolding};
inline constexpr Phases kOnApproach{Phase::kBase, Phase::kFinal};
inline constexpr Phases kLanding{Phase::kFinal, Phase::kGoAround, Phase::kRollOut};
// It has its place in the tower's sequence of arrivals.
inline constexpr Phases kSequenced =
    kInTheCircuit | kLanding | Phases{Phase::kHolding, Phase::kTaxiIn};
inline constexpr Phases kArriving = kSequenced | Phases{Phase::kInbound};

enum class PhaseEvent : uint8_t {
  // From the dispatcher.
  kFoundOnTheGround,
  kFoundTakingOff,
  kFoundRollingOut,
  kDisplaced,  // The host has moved it, or has taken its airfield away.
  kSentToRunway,
  kSentToParking,
  kSentHome,
  kRecalled,  // Its orders no longer lead to the airfield.
  kToldToHold,
  kSquadFormed,
  kLosesPower,
  kBailsOut,
  // From the tower.
  kReportsIn,
  kClearedToJoin,
  // From the pilot.
  kLinesUp,
  kLiftsOff,
  kRejectsTakeOff,
  kReachesSafeHeight,
  kJoinsDownwind,
  kLeavesCircuit,
  kTurnsBase,
  kTurnsFinal,
  kGoesAround,
  kTouchesDown,
  kSlowsToTaxi,
  kStops,  // With no power to taxi.
  kParks,
  // From any of them: there is no way to go on.
  kGivesUp,
};

struct PhaseTransition {
  Phases from;
  PhaseEvent event;
  Phase to;
};

std::span<const PhaseTransition> PhaseTransitions();

// Nothing if the event means nothing in that phase.
std::optional<Phase> NextPhase(Phase phase, PhaseEvent event);

}  // namespace sortie::pilot
