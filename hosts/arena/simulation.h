#pragma once

#include <functional>
#include <map>
#include <memory>
#include <optional>

#include "hosts/arena/craft.h"
#include "hosts/arena/scenery.h"

namespace sortie::arena {

// What happened during a step.
struct Happenings {
  struct Shot {
    ShipId shooter;
    btVector3 position;
    btVector3 velocity;
  };
  struct Hit {
    ShipId ship;
    ShipId shooter;
    bool friendly;
    bool fatal;
  };
  struct Contact {
    ShipId ship;
    std::optional<ShipId> other;  // Empty for the level.
    btVector3 side;               // The direction of the other thing, in the ship's axes.
    double speed_mps;
  };

  std::vector<Shot> shots;
  std::vector<Hit> hits;
  std::vector<Contact> contacts;
};

// A level made ready for collisions. Simulations on any thread may share one.
class Stage {
 public:
  explicit Stage(Scenery scenery);
  ~Stage();

  const Scenery& scenery() const { return scenery_; }

 private:
  friend class Simulation;
  struct Shapes;

  Scenery scenery_;
  std::unique_ptr<Shapes> shapes_;
};

// The game's physics, on Bullet: box hulls, rounds and health. It shares no code with the pilots.
class Simulation {
 public:
  explicit Simulation(std::shared_ptr<const Stage> stage);
  ~Simulation();

  Craft& Add(const Craft& craft);
  void Remove(ShipId id);
  // A game may move its ships, or change their controls, between steps.
  std::map<ShipId, Craft>& crafts() { return crafts_; }
  const std::map<ShipId, Craft>& crafts() const { return crafts_; }

  // Adds to `happenings`. A craft whose health has gone stays until it is removed.
  void Advance(double dt_s, Happenings& happenings);

  // Distance to the level along a unit direction; at most `max_m`.
  double Raycast(const btVector3& from, const btVector3& direction, double max_m) const;

 private:
  struct Bullet;
  struct Round {
    ShipId shooter;
    uint32_t team;
    btVector3 position;
    btVector3 velocity;
    double life_s;
    double damage;
  };

  void MoveHulls(double dt_s, Happenings& happenings);
  void Fire(Craft& craft, double dt_s, Happenings& happenings);
  // Returns whether the round flies on.
  bool MoveRound(Round& round, double dt_s, Happenings& happenings);

  std::shared_ptr<const Stage> stage_;
  std::unique_ptr<Bullet> bullet_;
  std::map<ShipId, Craft> crafts_;
  std::vector<Round> rounds_;
};

}  // namespace sortie::arena
