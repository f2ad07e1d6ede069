#pragma once

#include <optional>

#include "pilot/families/wing/guidance/flight_intent.h"
#include "pilot/families/wing/maneuvers/dogfight_memory.h"
#include "pilot/sense/situation.h"

namespace sortie::pilot {

// An enemy whose nose is on the aircraft, or nearly.
struct Threat {
  const Ship* ship;
  Vec3 direction;  // Unit, to it.
  float range_m;
  float reach_m;   // From which it could be expected to hit.
  float off_aim;   // How far its nose is from the aircraft.
  float off_tail;  // 0 when it is dead astern.
};

float RoundSpeed(const Vehicle& vehicle);
// From which an enemy of that type could be expected to hit.
float HittingRange(const Situation& situation, const Vehicle& vehicle);
std::optional<Threat> ThreatFrom(const Situation& situation, const Ship& enemy);
// The most pressing, if there is one.
std::optional<Threat> FindThreat(const Situation& situation);

// The most that the pilot's skill lets it pull now.
float FightingLoad(const Situation& situation);

// One aircraft against its target, at one decision.
struct Dogfight {
  Dogfight(const Situation& known, const Ship& enemy, DogfightMemory& own_memory,
           float own_reach_m);
  // One within a rollout, `ahead_s` from now.
  Dogfight(const Situation& known, const Ship& enemy, DogfightMemory& own_memory, float own_reach_m,
           float ahead_s, float own_room_m, const std::optional<Threat>& own_threat);

  float Since(double time_s) const { return static_cast<float>(now_s - time_s); }
  float age_s() const { return Since(memory.since_s); }
  // Begins a manoeuvre from here, in its own memory or in a copy.
  void Start(const AirManeuver& maneuver, const Style& style, DogfightMemory& into) const;
  // Flies the manoeuvre that is in its memory.
  FlightIntent Fly();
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
  // A turn in the style of the manoeuvre, with this climb.
  FlightIntent Turn(float climb, float turn_load, float min_speed_mps = 0) const;
  // All its lift, at this bank to the side of the manoeuvre.
  FlightIntent PullAt(float bank) const;

  const Situation& situation;
  const Ship& target;
  DogfightMemory& memory;
  double now_s;
  const Path& path;
  const Envelope& envelope;
  float reach_m;   // Of its weapons.
  float near_m;    // Close combat is within a few of these: that reach, or the width of its turn.
  float load;      // FightingLoad.
  Vec3 to_target;  // Unit.
  float range_m;
  float height_m;  // Of the target, above the aircraft.
  float off_nose;  // From its path to the target.
  float bearing;   // The same in the level plane, to the right.
  float aspect;    // 0 when it is dead astern of the target, and π when they meet head on.
  float closure_mps;
  float room_m;                  // Below it.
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

// How well the next `seconds` would go if the manoeuvre in `memory` went on, and it then turned and
// shot. 1 is for sitting on the target's tail throughout.
float ScoreRollout(const Dogfight& fight, DogfightMemory memory, float seconds);

// Picks the manoeuvre and flies it.
FlightIntent Fight(Dogfight& fight);

}  // namespace sortie::pilot
