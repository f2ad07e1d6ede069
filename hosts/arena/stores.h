#pragma once

#include <functional>
#include <map>

#include "hosts/arena/craft.h"
#include "hosts/arena/dice.h"
#include "hosts/arena/happenings.h"

namespace sortie::arena {

// The share of a move that is free of the level and of rocks.
using FreeShare = std::function<double(const btVector3& from, const btVector3& move)>;

// Bombs and rockets, from the release to the blast.
class Stores {
 public:
  Stores(std::map<ShipId, Craft>& crafts, FreeShare free_share, uint64_t seed)
      : crafts_(crafts), free_share_(std::move(free_share)), dice_(seed, 5'000'000) {}

  // Between steps. A weapon that is not ready does nothing.
  void Release(Craft& craft, size_t weapon);
  // After the hulls have moved.
  void Advance(const btVector3& wind, double dt_s, Happenings& happenings);

  size_t in_flight() const { return flying_.size(); }

 private:
  struct Store {
    WeaponSpec spec;
    ShipId shooter;
    uint32_t team;
    btVector3 position;
    btVector3 velocity;
    double age_s = 0;
  };

  // Returns whether it flies on.
  bool Move(Store& store, const btVector3& wind, double dt_s, Happenings& happenings);
  void Burst(const Store& store, Happenings& happenings);

  std::map<ShipId, Craft>& crafts_;
  FreeShare free_share_;
  Dice dice_;
  std::vector<Store> flying_;
};

}  // namespace sortie::arena
