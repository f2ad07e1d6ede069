#pragma once

#include "hosts/arena/dice.h"
#include "hosts/arena/scenery.h"

namespace sortie::arena {

// The places where a ship can start or be sent: those with room for its hull at any attitude, in
// the largest connected part of the free space. That leaves out closed courtyards and the insides
// of buildings.
class Streets {
 public:
  // The scenery is an enclosed mesh. Throws std::runtime_error when there is no such place.
  Streets(const Scenery& scenery, const btVector3& hull_size_m);
  // For a disc that keeps to the plane at that height.
  Streets(const Scenery& scenery, const btVector3& hull_size_m, double height_m);
  explicit Streets(std::vector<btVector3> spots) : spots_(std::move(spots)) {}

  const std::vector<btVector3>& spots() const { return spots_; }
  const btVector3& Any(Dice& dice) const { return spots_[dice.Below(spots_.size())]; }

 private:
  std::vector<btVector3> spots_;
};

}  // namespace sortie::arena
