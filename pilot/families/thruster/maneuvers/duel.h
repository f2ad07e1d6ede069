#pragma once

#include "pilot/core/random.h"
#include "pilot/families/thruster/guidance/intent.h"
#include "pilot/families/thruster/guidance/navigator.h"
#include "pilot/sense/ring.h"
#include "pilot/tactics/maneuver.h"

namespace sortie::pilot::thruster {

class Maneuver;

struct FightMemory {
  const Maneuver* maneuver = nullptr;
  const char* reason = "";
  double since_s = kNever;
  double saw_target_at_s = kNever;
  double jinked_at_s = kNever;
  double stood_at_s = kNever;  // The last moment of holding still to fire.
  double ran_at_s = kNever;    // The last moment of an attack run.
  double sought_spot_at_s = kNever;
  double chose_strafe_at_s = kNever;
  // The last moment at which its weapon was coming to bear, or had no need to, and by how far it
  // was off then.
  double swung_at_s = kNever;
  float off_aim = kFar;
  Vec3 strafe_direction = Vec3::UnitX();
  Vec3 way_out = Vec3::UnitX();  // From among enemies, or from a pass.
  Position spot = Position::Zero();
  float search_side = 1;
  bool gives_up = false;  // On a target that it has lost.
  // The ranges of the weapon that it fights with.
  float reach_m = 0;
  float min_reach_m = 0;
  RingWatch ring;
};

// One pilot against its target, at one decision.
struct Duel {
  Duel(const Situation& known, const Ship& enemy, float ordered_speed_mps, FightMemory& fight,
       Navigator& own_navigator, Random& own_random);

  float age_s() const { return situation.Since(memory.since_s); }
  // Fast enough to catch the target, but not to rush past it or into it if it comes head on.
  float ApproachSpeed() const;
  // Until the two hulls meet, if the range goes on closing as it does.
  float TimeToCollide() const;
  // 1 when it is as surrounded as its doctrine will stand. 0 unless it is outnumbered.
  float Surroundedness() const {
    const float limit_deg = tactics().surrounded_deg();
    return ring.outnumbered && limit_deg < 360 ? ring.spread / Radians(limit_deg) : 0;
  }
  const v1::Tactics& tactics() const { return situation.doctrine.tactics(); }

  const Situation& situation;
  const Ship& target;
  FightMemory& memory;
  Navigator& navigator;
  Random& random;
  float speed_mps;
  Part part;  // Of the target, to fight.
  Position target_position;
  Vec3 to_target;  // Unit.
  float range_m;
  float standoff_m;
  const Ship* screen;  // What moves between them, if anything does.
  bool in_sight;
  bool in_reach;  // Near enough to shoot.
  Ring ring;
  float strafe_mps;  // The speed to fight at.
  float
      pace;  // Stretches the times of the manoeuvres for a ship that is slow to change its course.
};

// A state within the attack.
class Maneuver {
 public:
  virtual ~Maneuver() = default;
  // The reason to start, as a clause, or null. It may prepare the memory for starting.
  virtual const char* ShouldEnter(Duel& duel) const = 0;
  virtual bool IsDone(const Duel& duel) const = 0;
  virtual Intent Fly(Duel& duel) const = 0;
};

#define SORTIE_MANEUVER(name, Class, from, craft) const Maneuver& Class##Maneuver();
#include "pilot/families/thruster/maneuvers/maneuvers.inc"
#undef SORTIE_MANEUVER

// Picks the manoeuvre and flies it.
Intent Fight(Duel& duel);
Doing DescribeFight(const FightMemory& memory);

}  // namespace sortie::pilot::thruster
