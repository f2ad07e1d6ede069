#pragma once

#include <map>

#include "hosts/arena/craft.h"
#include "hosts/arena/dice.h"
#include "hosts/arena/happenings.h"
#include "hosts/arena/stores.h"

namespace sortie::arena {

struct Missile {
  MissileSpec spec;
  ShipId shooter = 0;
  uint32_t team = 0;
  std::optional<ShipId> target;
  btVector3 position{0, 0, 0};
  btVector3 velocity{0, 0, 0};
  double age_s = 0;
  int rounds_taken = 0;
};

// Rounds, beams, missiles and stores, from the trigger to the damage.
class Ordnance {
 public:
  Ordnance(std::map<ShipId, Craft>& crafts, FreeShare free_share, FreeShare free_for_stores,
           uint64_t seed)
      : crafts_(crafts),
        free_share_(std::move(free_share)),
        dice_(seed, 4'000'000),
        stores_(crafts, std::move(free_for_stores), seed) {}

  // These two take effect with the next step. A weapon that is not ready does nothing.
  void Launch(ShipId ship, size_t weapon, ShipId target);
  void Add(const Missile& missile) { added_.push_back(missile); }

  // After the hulls have moved.
  void Advance(const btVector3& wind, double dt_s, Happenings& happenings);

  const std::map<ShipId, Missile>& missiles() const { return missiles_; }
  const Stores& stores() const { return stores_; }

 private:
  struct Round {
    ShipId shooter;
    uint32_t team;
    btVector3 position;
    btVector3 velocity;
    double life_s;
    double damage;
    double drag_per_s;
    bool falls;
  };
  struct Pending {
    ShipId ship;
    size_t weapon;
    ShipId target;
  };

  void Fire(Craft& craft, size_t weapon, Happenings& happenings);
  void Release(const Pending& launch, Happenings& happenings);
  // Whether the round strikes a torpedo within this share of its move, which it then shortens.
  bool StrikesTorpedo(const Round& round, const btVector3& move, double dt_s, double& share);
  // These two return whether it flies on.
  bool Move(Round& round, double dt_s, Happenings& happenings);
  bool Move(Missile& missile, double dt_s, Happenings& happenings);

  std::map<ShipId, Craft>& crafts_;
  FreeShare free_share_;
  Dice dice_;
  Stores stores_;
  std::vector<Round> rounds_;
  std::vector<Pending> launches_;
  std::vector<Missile> added_;
  std::map<ShipId, Missile> missiles_;
  ShipId next_missile_id_ = 2'000'000;
};

}  // namespace sortie::arena
