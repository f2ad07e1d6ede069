#pragma once

#include <optional>

#include "pilot/flight_intent.h"
#include "pilot/maneuver/air/dogfight_memory.h"
#include "pilot/sense/situation.h"
#include "pilot/world/random.h"

namespace sortie::pilot {

// An enemy whose nose is on the aircraft, or nearly.
struct Threat {
  const Ship* ship;
  Vec3 direction;  // Unit, to it.
  float range_m;
  float reach_m;   // Of its weapons.
  float off_aim;   // How far its nose is from the aircraft.
  float off_tail;  // 0 when it is dead astern.
};

// The most pressing, if there is one.
std::optional<Threat> FindThreat(const Situation& situation);

// The most that the pilot's skill lets it pull now.
float FightingLoad(const Situation& situation);

// One aircraft against its target, at one decision.
struct Dogfight {
  Dogfight(const Situation& known, const Ship& enemy, DogfightMemory& own_memory, float own_reach_m,
           Random& own_random);

  float age_s() const { return situation.Since(memory.since_s); }
  float phase_s() const { return situation.Since(memory.phase_at_s); }
  void NextPhase() {
    ++memory.phase;
    memory.phase_at_s = situation.now_s();
  }
  // Against its best turn speed, and against its stall speed.
  float excess() const { return path.speed_mps / envelope.best_turn_mps; }
  float margin() const { return path.speed_mps / envelope.stall_mps(); }
  float band_m() const { return situation.doctrine.airmanship().height_band_m(); }
  // Whether it has just flown past the target that it was running in on.
  bool HasOvershot() const;
  // Whether an enemy is behind it, and near enough to hit.
  bool IsTailed() const;
  // What a half roll and a half loop downwards would cost.
  float SplitDepth() const;
  // A turn towards the target, with this climb.
  FlightIntent Turn(float climb, float turn_load, float min_speed_mps = 0) const;

  const Situation& situation;
  const Ship& target;
  DogfightMemory& memory;
  Random& random;
  const Path& path;
  const Envelope& envelope;
  float reach_m;  // Of its weapons.
  float load;     // FightingLoad.
  Vec3 to_target;  // Unit.
  float range_m;
  float height_m;     // Of the target, above the aircraft.
  float off_nose;     // From its path to the target.
  float bearing;      // The same in the level plane, to the right.
  float aspect;       // 0 when it is dead astern of the target, and π when they meet head on.
  float closure_mps;
  float room_m;  // Below it.
  std::optional<Threat> threat;  // Once the pilot has had the time to react to it.
};

// A state within an aircraft's attack.
class AirManeuver {
 public:
  virtual ~AirManeuver() = default;
  virtual const char* name() const = 0;
  // The reason to start, as a clause, or null.
  virtual const char* ShouldEnter(const Dogfight& fight) const = 0;
  virtual bool IsDone(const Dogfight& fight) const = 0;
  virtual FlightIntent Fly(Dogfight& fight) const = 0;
};

const AirManeuver& AirSearchManeuver();
const AirManeuver& SnapRollManeuver();
const AirManeuver& ScissorsManeuver();
const AirManeuver& SplitSManeuver();
const AirManeuver& SkidManeuver();
const AirManeuver& BeamDefenseManeuver();
const AirManeuver& ZoomClimbManeuver();
const AirManeuver& HalfLoopManeuver();
const AirManeuver& SteepClimbManeuver();
const AirManeuver& CombatTurnManeuver();
const AirManeuver& ClimbToTargetManeuver();
const AirManeuver& AirPursueManeuver();
const AirManeuver& TurnAndShootManeuver();
const AirManeuver& HighYoYoManeuver();
const AirManeuver& LowYoYoManeuver();
const AirManeuver& AscendingSpiralManeuver();
const AirManeuver& DescendingSpiralManeuver();
const AirManeuver& MaxRateTurnManeuver();
const AirManeuver& SustainedTurnManeuver();

// Picks the manoeuvre and flies it.
FlightIntent Fight(Dogfight& fight);

}  // namespace sortie::pilot
