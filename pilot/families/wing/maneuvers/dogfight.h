#pragma once

#include <optional>

#include "pilot/families/wing/guidance/intent.h"
#include "pilot/families/wing/guidance/situation.h"
#include "pilot/families/wing/maneuvers/dogfight_memory.h"
#include "pilot/tactics/maneuver.h"
#include "pilot/tactics/threat.h"

namespace sortie::pilot::wing {

// The most that the pilot's skill and strength let it pull now, and the least speed that gives
// that.
float FightingLoad(const Situation& situation);
float BestTurnSpeed(const Situation& situation);

// One aircraft against its target, at one decision.
struct Duel {
  Duel(const Situation& known, const Ship& enemy, float own_reach_m);

  const Situation& situation;
  const Ship& target;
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

// The same, with what has led up to it.
struct Dogfight : Duel {
  Dogfight(const Situation& known, const Ship& enemy, DogfightMemory& own_memory,
           float own_reach_m);
  // The same moment, with a memory to try a manoeuvre in.
  Dogfight(const Dogfight& fight, DogfightMemory& trial);

  float Since(double time_s) const { return static_cast<float>(now_s - time_s); }
  float age_s() const { return Since(memory.since_s); }
  // Begins a manoeuvre from here.
  void Start(const Maneuver& maneuver, const Style& style);
  // Flies the manoeuvre that is in its memory.
  Intent Fly();
  // Against its best turn speed, and against its stall speed.
  float excess() const { return path.speed_mps / envelope.best_turn_mps; }
  float margin() const { return path.speed_mps / envelope.stall_mps(); }
  float band_m() const { return situation.doctrine.airmanship().height_band_m(); }
  // Whether it has just flown past the target that it was running in on.
  bool HasOvershot() const;
  // Whether an enemy is behind it, and near enough to hit.
  bool IsTailed() const;
  // Whether an enemy is about to hit it, from any side.
  bool IsInDanger() const;
  // What a half roll and a half loop downwards would cost.
  float SplitDepth() const;
  // A turn in the style of the manoeuvre, with this climb.
  Intent Turn(float climb, float turn_load, float min_speed_mps = 0) const;
  // All its lift, at this bank to the side of the manoeuvre.
  Intent PullAt(float bank) const;

  DogfightMemory& memory;
};

// A state within an aircraft's attack.
class Maneuver {
 public:
  // Without foresight, one goes on until it is done, or one of a kind that comes before it here
  // should start.
  enum Kind { kLost, kReflex, kDefense, kShot, kRunOut, kEnergy, kApproach, kYoYo, kTurn };

  struct Traits {
    Kind kind;
    float rest_s = 0;         // Before it is flown again.
    bool by_priority = true;  // Otherwise only foresight can tell when it pays.
    // Foresight may fly it the longer way round, and tilted by up to `leeway`, which it tries in so
    // many planes.
    bool either_side = false;
    float leeway = Radians(20);
    int planes = 1;
    // Foresight judges it by what it flies after this long.
    float prelude_s = 0;
    // What it must promise beyond turning and shooting, in kills.
    float caution = 0.005F;
  };

  virtual ~Maneuver() = default;
  virtual Traits traits() const = 0;
  // The reason to start, as a clause, or null.
  virtual const char* ShouldEnter(const Dogfight& fight) const = 0;
  virtual bool IsDone(const Dogfight& fight) const = 0;
  virtual Intent Fly(Dogfight& fight) const = 0;
};

#define SORTIE_MANEUVER(name, Class, from) const Maneuver& Class##Maneuver();
#include "proto/repertoire/wing_maneuvers.inc"
#undef SORTIE_MANEUVER

// Picks the manoeuvre and flies it.
Intent Fight(Dogfight& fight);
Doing DescribeFight(const DogfightMemory& memory);

}  // namespace sortie::pilot::wing
