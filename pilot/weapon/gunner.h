#pragma once

#include <cstdint>

#include "pilot/sense/situation.h"
#include "pilot/weapon/lead.h"
#include "pilot/world/random.h"

namespace sortie::pilot {

// Aims the nose and works the triggers.
class Gunner {
 public:
  // At each decision: lets the aim wander, and notes who is near the line of fire.
  void Think(const Situation& situation, const Ship& target, Random& random);

  // `attitude`, with the nose on the lead.
  Attitude Aim(const Situation& situation, const Ship& target, Attitude attitude) const;

  // A bit for each weapon that should fire now.
  uint32_t Triggers(const Situation& situation, const Ship* target) const;

 private:
  std::optional<Lead> LeadFor(const Situation& situation, const Ship& target, int weapon) const;
  // Null when the weapon should fire.
  const char* ReasonToHold(const Situation& situation, const Ship& target, int weapon) const;
  bool EndangersBystander(const Situation& situation, const Position& muzzle,
                          const Vec3& round_velocity, float life_s) const;

  Vec3 aim_error_ = Vec3::Zero();
  ShipIndex::Found bystanders_{};
};

}  // namespace sortie::pilot
