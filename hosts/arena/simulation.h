#pragma once

#include <map>
#include <memory>

#include "hosts/arena/ground_forces.h"
#include "hosts/arena/ordnance.h"
#include "hosts/arena/rocks.h"
#include "hosts/arena/sweep.h"

namespace sortie::arena {

// A level made ready for collisions. Simulations on any thread may share one.
class Stage {
 public:
  explicit Stage(Scenery scenery);
  ~Stage();

  const Scenery& scenery() const { return scenery_; }
  bool Touches(const Sweep& sweep) const;
  // The highest surface of a mesh, a terrain or a box that is at most this far below the point.
  std::optional<Ground> GroundUnder(const btVector3& point, double within_m) const;
  // The highest at that place, seen from above; or sea level, where there is none.
  Ground GroundAt(const btVector3& place) const;

 private:
  friend class Simulation;
  struct Shapes;

  Scenery scenery_;
  std::unique_ptr<Shapes> shapes_;
};

// The game's physics, on Bullet: hulls, rocks and weapons. It shares no code with the pilots.
// Aircraft need no solver: they move themselves, and a touch by anything but wheels destroys them.
class Simulation {
 public:
  explicit Simulation(std::shared_ptr<const Stage> stage, uint64_t seed = 0);
  ~Simulation();

  const Stage& stage() const { return *stage_; }
  Craft& Add(const Craft& craft);
  void Remove(ShipId id);
  // It wraps around at the edges of the field.
  void AddRock(const Rock& rock);
  const std::vector<Rock>& rocks() const { return rocks_; }
  Ordnance& ordnance() { return ordnance_; }
  // A game may move its ships, or change their controls, between steps.
  std::map<ShipId, Craft>& crafts() { return crafts_; }
  const std::map<ShipId, Craft>& crafts() const { return crafts_; }

  const btVector3& wind() const { return wind_; }
  // Only aircraft and bombs feel it.
  void SetWind(const btVector3& wind) { wind_ = wind; }

  // Adds to `happenings`. A craft whose health has gone stays until it is removed.
  void Advance(double dt_s, Happenings& happenings);

  // Distance to the level along a unit direction; at most `max_m`.
  double Raycast(const btVector3& from, const btVector3& direction, double max_m) const;

 private:
  struct Bullet;
  void MoveHulls(double dt_s, Happenings& happenings);
  void Fly(Craft& craft, double dt_s, Happenings& happenings);
  void MoveAircraft(double dt_s, Happenings& happenings);
  void MoveRocks(double dt_s, Happenings& happenings);
  void PlaceNearRocks(double dt_s);
  double FreeShare(const btVector3& from, const btVector3& move) const;

  std::shared_ptr<const Stage> stage_;
  std::unique_ptr<Bullet> bullet_;
  std::map<ShipId, Craft> crafts_;
  std::vector<Rock> rocks_;
  Ordnance ordnance_;
  GroundForces ground_forces_;
  btVector3 wind_{0, 0, 0};
};

}  // namespace sortie::arena
