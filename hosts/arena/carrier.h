#pragma once

#include "hosts/arena/ship_spec.h"
#include "sortie/orders.h"

namespace sortie::arena {

inline constexpr int kCarrierBays = 10;

// 300 m long, with a tower, four turrets, and five bays of 40 by 20 m in each side.
ShipSpec CarrierSpec();
// The middle of a bay, in the carrier's axes. They alternate between its sides.
btVector3 BayPlace(int bay);

inline Offset OffsetOf(const btVector3& place) {
  return {static_cast<float>(place.x()), static_cast<float>(-place.y()),
          static_cast<float>(place.z())};
}

}  // namespace sortie::arena
