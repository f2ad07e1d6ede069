#pragma once

#include <cstdint>
#include <vector>

#include "pilot/weapon/lead.h"
#include "pilot/weapon/line_of_fire.h"
#include "pilot/weapon/weapon_command.h"
#include "pilot/world/random.h"

namespace sortie::pilot {

// Aims the ship and its turrets, and works every weapon.
class Gunner {
 public:
  explicit Gunner(const Vehicle& vehicle);

  // At each decision: lets the aim wander, and gives each weapon a target. The pilot's may be null.
  void Think(const Situation& situation, const Ship* target, Random& random);

  // `attitude`, turned so that the best weapon bears on the target.
  Attitude Aim(const Situation& situation, const Ship& target, Attitude attitude) const;

  // Each tick. Returns a bit for each trigger to hold down.
  uint32_t Work(const Situation& situation);
  // The rest of what the last call decided.
  std::span<const WeaponCommand> commands() const { return commands_; }

 private:
  struct Station {
    ShipHandle mark;
    Bystanders bystanders;
    Bearing bearing;
    float locked_s = 0;
    double launched_at_s = kNever;
  };

  size_t BestWeapon(const Situation& situation, const Ship& target) const;
  const Ship* MarkFor(const Situation& situation, size_t weapon, const Ship* target) const;
  std::optional<Lead> LeadFor(const Situation& situation, const Part& target,
                              const Vec3& acceleration, const Mount& mount) const;
  // These return why the weapon holds, as a clause, or null when it fires.
  const char* WorkAimed(const Situation& situation, size_t weapon);
  const char* Pull(const Situation& situation, size_t weapon, const Ship& mark, const Part& part,
                   const Lead& lead) const;
  const char* Lock(const Situation& situation, size_t weapon, const Ship& mark, const Part& part,
                   const Lead& lead);

  Vec3 aim_error_ = Vec3::Zero();
  size_t aimed_ = 0;  // The weapon that the ship is turned for.
  std::vector<Station> stations_;
  std::vector<WeaponCommand> commands_;
};

}  // namespace sortie::pilot
