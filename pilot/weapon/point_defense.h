#pragma once

#include "absl/functional/function_ref.h"
#include "pilot/sense/situation.h"

namespace sortie::pilot {

// Whether its sheet gives it hit points.
bool IsBreakable(const Ship& missile);
// Infinite if it is not coming for that ship, which may be null.
float TimeToImpact(const Ship& missile, const Ship* victim);

// The missile for a turret to shoot at, of those that are coming for the ship or for its charge:
// the soonest to hit, unless others have it in hand. `own_turrets` counts the ship's other turrets
// on a missile, and is negative for one that this turret cannot bear on. Null if there is none.
const Ship* MissileToShoot(const Situation& situation, float range_m, ShipHandle last,
                           absl::FunctionRef<int(const Ship&)> own_turrets);

}  // namespace sortie::pilot
