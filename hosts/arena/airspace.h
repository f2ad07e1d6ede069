#pragma once

#include <array>

#include "hosts/arena/dice.h"
#include "hosts/arena/scenery.h"

namespace sortie::arena {

// The places where aircraft start and are sent. Each call throws std::runtime_error when the
// ceiling leaves none.
class Airspace {
 public:
  struct Formation {
    std::vector<btVector3> positions;
    double heading_rad = 0;
  };

  // `level` is a terrain, a mesh or nothing, without its floor. `height_m` is above the highest
  // ground within 2 km.
  Airspace(const Scenery& level, double height_m, std::optional<double> ceiling_m);

  // The height of the level's lowest point.
  double floor_m() const { return floor_m_; }

  // 3-4 km apart, and heading roughly for each other.
  std::array<Formation, 2> PickSides(int ships, Dice& dice) const;
  // Each is clear of the others.
  std::vector<btVector3> PickStarts(int ships, Dice& dice) const;
  // 2-5 km away, and no steep climb or dive if it can be helped.
  btVector3 PickGoal(const btVector3& from, Dice& dice) const;

 private:
  btVector3 Anywhere(Dice& dice, double half_width_m = 0) const;
  btVector3 Above(const btVector3& place, double height_m) const;
  bool IsUnderCeiling(const btVector3& position) const;
  [[noreturn]] void ThrowNoRoom() const;

  std::optional<Scenery::Terrain> terrain_;
  std::vector<Box> triangles_;  // The bounds of each.
  Box middle_{{-5000, -5000, 0}, {5000, 5000, 0}};
  double floor_m_ = 0;
  double height_m_;
  std::optional<double> ceiling_m_;
};

}  // namespace sortie::arena
