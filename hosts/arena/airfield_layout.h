// Places on an airfield. Each airfield here is in the arena's own coordinates.
#pragma once

#include <functional>

#include "hosts/arena/simulation.h"
#include "sortie/airfields.h"

namespace sortie::arena {

inline btVector3 AsVector(const Vec3& v) { return {v.x, v.y, v.z}; }
inline Vec3 AsVec3(const btVector3& v) { return {v.x(), v.y(), v.z()}; }

// With each of its points replaced.
Airfield Mapped(Airfield airfield, const std::function<Vec3(const btVector3&)>& map);

// Stands an aircraft with wheels on a parking place, facing the nearest taxiway, or with none the
// nearest runway.
void Park(Craft& craft, const Airfield& airfield, size_t place, const Stage& stage);

// These two look from above.
bool IsOnRunway(const Airfield& airfield, const btVector3& position);
// Whether it stands still within 5 m of a parking place.
bool IsParked(const Airfield& airfield, const Craft& craft);

}  // namespace sortie::arena
