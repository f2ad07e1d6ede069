#pragma once

#include <memory>

#include "hosts/arena/dice.h"
#include "hosts/arena/ship_spec.h"
#include "hosts/arena/streets.h"
#include "hosts/arena/sweep.h"
#include "sortie/world.h"

namespace sortie::load {

// What is solid, and where ships start. Worlds on any thread may share one.
class Battlefield {
 public:
  // With no `level`, it is open space, or flat ground for aircraft. Throws std::runtime_error.
  Battlefield(arena::ShipSpec ship, const std::string& level, std::optional<double> ceiling_m,
              double spacing_m);
  ~Battlefield();

  const arena::ShipSpec& ship() const { return ship_; }
  double spacing_m() const { return spacing_m_; }
  // Whether the ships are shut into a level's streets, and not spread over open space.
  bool is_enclosed() const { return streets_.has_value(); }

  // Where a world of this many ships starts, at the mean spacing.
  arena::Box StartBox(int ships) const;
  // A ship that leaves this is put back into `start`, so that the fight stays as dense.
  arena::Box Leash(const arena::Box& start) const;
  btVector3 AnyStart(const arena::Box& start, arena::Dice& dice) const;

  void Upload(World& pilots) const;
  // If the hull touches the level, the direction away from it.
  std::optional<btVector3> Touch(const arena::Sweep& hull) const;
  // How much of a straight move is free of the level, from 0 to 1.
  double FreeShare(const btVector3& from, const btVector3& move) const;

 private:
  struct Walls;

  arena::ShipSpec ship_;
  double spacing_m_;
  bool has_level_;
  std::optional<double> ceiling_m_;
  arena::Scenery scenery_;
  btVector3 middle_{0, 0, 0};  // Of the bottom of an aircraft's StartBox.
  std::optional<arena::Streets> streets_;
  std::unique_ptr<Walls> walls_;
};

// Throws std::runtime_error with the message of a status that is not ok.
void Check(const Status& status);

inline Vec3 ToSdk(const btVector3& v) { return {v.x(), v.y(), v.z()}; }

}  // namespace sortie::load
