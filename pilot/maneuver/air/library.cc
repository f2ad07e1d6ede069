// The table of an aircraft's manoeuvres, and the choice between them.
#include "pilot/maneuver/air/dogfight.h"

namespace sortie::pilot {
namespace {

// A manoeuvre goes on until it is done, or one of a more urgent kind should start.
enum Kind { kLost, kDefense, kShot, kEnergy, kApproach, kYoYo, kTurn };

struct Entry {
  const AirManeuver& (*get)();
  Kind kind;
  float rest_s;         // Before it is flown again.
  bool always = false;  // Whatever the doctrine allows.
};

// The first that should start is flown.
constexpr std::array<Entry, 19> kLibrary = {{
    {AirSearchManeuver, kLost, 0, true},
    {SnapRollManeuver, kDefense, 25},
    {ScissorsManeuver, kDefense, 3},
    {SplitSManeuver, kDefense, 15},
    {SkidManeuver, kDefense, 12},
    {BeamDefenseManeuver, kDefense, 6},
    {TurnAndShootManeuver, kShot, 0, true},
    {HalfLoopManeuver, kEnergy, 10},
    {ZoomClimbManeuver, kEnergy, 10},
    {SteepClimbManeuver, kEnergy, 20},
    {CombatTurnManeuver, kEnergy, 10},
    {ClimbToTargetManeuver, kApproach, 0, true},
    {AirPursueManeuver, kApproach, 0, true},
    {HighYoYoManeuver, kYoYo, 8},
    {LowYoYoManeuver, kYoYo, 8},
    {AscendingSpiralManeuver, kTurn, 0},
    {DescendingSpiralManeuver, kTurn, 0},
    {MaxRateTurnManeuver, kTurn, 0},
    {SustainedTurnManeuver, kTurn, 0},
}};
static_assert(kLibrary.size() <= std::tuple_size_v<decltype(DogfightMemory::ended_at_s)>);

bool IsAllowed(const Entry& entry, const v1::Airmanship& airmanship) {
  return entry.always || std::ranges::count(airmanship.maneuvers(), entry.get().name()) > 0;
}

void Start(const AirManeuver& maneuver, const char* reason, Dogfight& fight) {
  DogfightMemory& memory = fight.memory;
  memory.maneuver = &maneuver;
  memory.reason = reason;
  memory.since_s = memory.phase_at_s = fight.situation.now_s();
  memory.heading = fight.path.heading();
  memory.speed_mps = fight.path.speed_mps;
  memory.height_m = fight.situation.position().z();
  memory.turned = memory.rolled = 0;
  memory.side = Sign(fight.bearing);
  memory.phase = 0;
}

}  // namespace

FlightIntent Fight(Dogfight& fight) {
  DogfightMemory& memory = fight.memory;
  const Situation& situation = fight.situation;
  const auto* present = std::ranges::find_if(
      kLibrary, [&](const Entry& entry) { return &entry.get() == memory.maneuver; });
  const bool flying = present != kLibrary.end();
  const bool goes_on = flying && !memory.maneuver->IsDone(fight);
  if (flying) memory.ended_at_s[present - kLibrary.begin()] = situation.now_s();

  for (size_t i = 0; i < kLibrary.size(); ++i) {
    const Entry& entry = kLibrary[i];
    if (goes_on && entry.kind >= present->kind) return memory.maneuver->Fly(fight);
    if (situation.Since(memory.ended_at_s[i]) < entry.rest_s) continue;
    const char* reason = entry.get().ShouldEnter(fight);
    if (reason == nullptr || !IsAllowed(entry, situation.doctrine.airmanship())) continue;
    if (&entry != present) Start(entry.get(), reason, fight);
    return memory.maneuver->Fly(fight);
  }
  if (memory.maneuver != &TurnAndShootManeuver())
    Start(TurnAndShootManeuver(), "it knows no better way to bring its guns to bear", fight);
  return memory.maneuver->Fly(fight);
}

}  // namespace sortie::pilot
