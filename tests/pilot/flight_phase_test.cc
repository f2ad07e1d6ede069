#include <gtest/gtest.h>

#include <set>

#include "pilot/airfield/flight_strip.h"

namespace sortie::pilot {
namespace {

std::vector<Phase> AllPhases() {
  std::vector<Phase> phases;
  for (int i = 0; i <= static_cast<int>(Phase::kBailedOut); ++i) phases.push_back(Phase(i));
  return phases;
}

// By flying, with no help from the host.
std::set<Phase> ReachableFrom(Phase start) {
  std::set<Phase> reached{start};
  for (size_t before = 0; before != reached.size();) {
    before = reached.size();
    for (const PhaseTransition& row : PhaseTransitions()) {
      const bool is_the_hosts =
          row.event == PhaseEvent::kDisplaced || row.event == PhaseEvent::kFoundOnTheGround;
      if (!is_the_hosts && std::ranges::any_of(reached, [&](Phase at) { return row.from.Has(at); }))
        reached.insert(row.to);
    }
  }
  return reached;
}

TEST(FlightPhases, NoEventLeadsTwoWaysFromOnePhase) {
  for (const Phase phase : AllPhases()) {
    std::set<PhaseEvent> events;
    for (const PhaseTransition& row : PhaseTransitions())
      EXPECT_TRUE(!row.from.Has(phase) || events.insert(row.event).second) << int(phase);
  }
}

TEST(FlightPhases, OnlyBailingOutIsADeadEnd) {
  for (const Phase phase : AllPhases())
    EXPECT_EQ(ReachableFrom(phase).size(), phase == Phase::kBailedOut ? 1 : AllPhases().size());
}

TEST(FlightPhases, LeadFromParkingToParkingThroughAGoAround) {
  using enum PhaseEvent;
  FlightStrip strip;
  for (const PhaseEvent event : {kFoundOnTheGround, kSentToRunway,      kLinesUp,
                                 kLiftsOff,         kReachesSafeHeight, kSquadFormed,
                                 kSentHome,         kReportsIn,         kClearedToJoin,
                                 kJoinsDownwind,    kTurnsBase,         kTurnsFinal,
                                 kGoesAround,       kReachesSafeHeight, kClearedToJoin,
                                 kJoinsDownwind,    kTurnsBase,         kTurnsFinal,
                                 kTouchesDown,      kSlowsToTaxi,       kParks})
    ASSERT_TRUE(strip.Note(event)) << int(event) << " in " << int(strip.phase());
  EXPECT_EQ(strip.phase(), Phase::kParked);
}

TEST(FlightPhases, ANewOrderStopsNoRunAndBreaksOffAFinalByAGoAround) {
  EXPECT_EQ(NextPhase(Phase::kTakeOff, PhaseEvent::kRecalled), std::nullopt);
  EXPECT_EQ(NextPhase(Phase::kRollOut, PhaseEvent::kRecalled), std::nullopt);
  EXPECT_EQ(NextPhase(Phase::kFinal, PhaseEvent::kRecalled), Phase::kGoAround);
  EXPECT_EQ(NextPhase(Phase::kDownwind, PhaseEvent::kRecalled), Phase::kEnRoute);
}

TEST(FlightPhases, AGlideEndsWhereItStopsAndNoOrderBreaksItOff) {
  using enum PhaseEvent;
  FlightStrip strip;
  ASSERT_TRUE(strip.Note(kLosesPower));
  EXPECT_FALSE(strip.Note(kRecalled) || strip.Note(kSentHome));
  for (const PhaseEvent event : {kTurnsFinal, kTouchesDown, kStops}) ASSERT_TRUE(strip.Note(event));
  EXPECT_EQ(strip.phase(), Phase::kParked);
}

TEST(FlightPhases, ATeleportDoesNotBringBackAPilotWhoHasBailedOut) {
  FlightStrip strip;
  strip.Note(PhaseEvent::kBailsOut);
  strip.Abandon();
  EXPECT_EQ(strip.phase(), Phase::kBailedOut);
}

}  // namespace
}  // namespace sortie::pilot
