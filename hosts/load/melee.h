#pragma once

#include <array>
#include <map>

#include "hosts/arena/craft.h"
#include "hosts/common/skill.h"
#include "hosts/load/battlefield.h"
#include "hosts/load/ship_grid.h"

namespace sortie::load {

// What the host's physics saw.
struct Score {
  Score& operator+=(const Score& other);

  int64_t shots = 0;
  int64_t hits = 0;
  int64_t kills = 0;  // By weapons.
  int64_t ship_collisions = 0;
  int64_t wall_hits = 0;
  int64_t strays = 0;          // Ships that were put back into the fight.
  int64_t ships_replaced = 0;  // In place of those that died or left.
  double ship_s = 0;
  double distance_m = 0;
  // Sums of one sample on each tick.
  int64_t samples = 0;
  double spacing_m = 0;
  double nearest_m = 0;
};

// One world's endless fight between two mixed teams. The ships move as the arena's do, but contacts
// need no solver and nothing is quadratic, so that ten thousand cost little.
class Melee {
 public:
  // Describes the level and the ships to `pilots`. It keeps both references.
  Melee(const Battlefield& field, int ships, const std::array<hosts::Skill, 2>& skills,
        uint64_t seed, World& pilots);

  // Applies the pilots' commands for this long, and tells them what came of it.
  void Advance(double dt_s);
  // Takes each ship out of the world with this chance, and spawns another.
  void Replace(double chance);

  double time_s() const { return time_s_; }
  const std::vector<arena::Craft>& crafts() const { return crafts_; }
  Score TakeScore() { return std::exchange(score_, {}); }

 private:
  struct Round {
    btVector3 position;
    btVector3 velocity;
    double life_s;
    ShipId shooter;
  };
  struct Touching {
    double last_s;
    double counted_s;
  };

  void Step(double dt_s);
  void Move(arena::Craft& craft, double dt_s);
  void Rebound(arena::Craft& craft, const btTransform& before, const btVector3& away, double dt_s);
  void Collide(arena::Craft& craft, arena::Craft& other, double dt_s);
  // Reports a contact, and returns whether it counts as a new one.
  bool NoteContact(ShipId id, std::optional<ShipId> other);
  void Fire(arena::Craft& craft);
  // Returns whether it flies on.
  bool Move(Round& round, double dt_s);

  btVector3 TakeFreePlace(uint32_t index);
  void Spawn(uint32_t index);
  void Respawn(uint32_t index, bool destroyed);
  void TellState(const arena::Craft& craft, double dt_s);
  void SampleSpacing();

  const Battlefield& field_;
  const arena::ShipSpec& ship_;
  World& pilots_;
  arena::Dice dice_;
  arena::Box start_;
  arena::Box leash_;
  std::vector<arena::Craft> crafts_;
  std::vector<btVector3> positions_;  // Of the crafts, close together in memory.
  ShipGrid grid_;
  std::vector<Round> rounds_;
  std::map<std::pair<ShipId, ShipId>, Touching> contacts_;  // The level's id is 0.
  ShipId last_id_ = 0;
  double time_s_ = 0;
  Score score_;
};

}  // namespace sortie::load
