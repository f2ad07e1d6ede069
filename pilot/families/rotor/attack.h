// A rotorcraft's own ways of attacking. Against what flies, with fixed guns, it has a hover
// craft's.
#pragma once

#include "pilot/core/goal.h"
#include "pilot/families/thruster/guidance/situation.h"
#include "pilot/tactics/maneuver.h"
#include "pilot/weapon/gunner.h"

namespace sortie::pilot::rotor {

using thruster::Situation;

struct AttackMemory {
  enum class Phase : uint8_t { kNone, kRunIn, kExtend, kMasked, kUnmasked };

  Phase phase = Phase::kNone;
  double since_s = kNever;
  double rocket_at_s = kNever;
  Position place = Position::Zero();  // To extend to, or behind the cover.
};

struct Attack {
  Goal goal;
  Doing doing;
  bool aims = false;
};

// What it is to attack on the ground: its target, or else the point in its duty.
struct Mark {
  static std::optional<Mark> Of(const pilot::Situation& situation, ShipHandle target);

  const Ship* ship;  // Null for a point.
  Position place;
  Vec3 velocity;
  std::optional<size_t> rockets;  // The weapon, if it is to use those.
};

std::optional<Attack> PlanAttack(const Situation& situation, const Gunner& gunner, const Mark& mark,
                                 float speed_mps, AttackMemory& memory);

// The line on which to launch a rocket at something on the ground.
struct RocketShot {
  size_t weapon;
  Vec3 line;
  float tolerance;  // The angle off that line within which it would hit.
  float flight_s;
};
// Empty unless it has a rocket, and the mark is within range and in sight.
std::optional<RocketShot> AimRockets(const pilot::Situation& situation, const Mark& mark);

}  // namespace sortie::pilot::rotor
