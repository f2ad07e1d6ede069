// What every weapon needs to strike a ship and to hurt it.
#pragma once

#include <map>

#include "hosts/arena/craft.h"
#include "hosts/arena/happenings.h"

namespace sortie::arena {

// Finds the first ship, other than the shooter, in the way of a point that moves while the ships
// made their last step. Only the first `share` of the move counts, and it is cut short at the hit.
Craft* FirstStruck(std::map<ShipId, Craft>& crafts, ShipId shooter, const btVector3& from,
                   const btVector3& move, double dt_s, double& share);

// `damage` is a share of the health of a ship with 100 hit points. `team` is the shooter's.
void Damage(Craft& craft, double damage, ShipId shooter, uint32_t team, Happenings& happenings);

// The share of a move at which a point enters a sphere about the origin.
std::optional<double> EntersSphere(double radius_m, const btVector3& from, const btVector3& move);

}  // namespace sortie::arena
