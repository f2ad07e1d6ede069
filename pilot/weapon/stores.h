#pragma once

#include <optional>

#include "pilot/sense/situation.h"
#include "sortie/v1/order.pb.h"

namespace sortie::pilot {

// One way of attacking the ground.
struct Loadout {
  v1::Strike::Method method;
  size_t weapon;
};

// How it would attack now, given the order's method; nothing if it has not the weapon left.
std::optional<Loadout> LoadoutFor(const Ship& ship, v1::Strike::Method method, bool on_a_point);

// The same against that target if it is on the ground, or else against the point in the duty.
// Nothing if there is neither.
std::optional<Loadout> LoadoutAgainst(const Situation& situation, ShipHandle target);

// A squad keeps together until it is this near to a target on the ground.
inline float RaidRange(const Vehicle& vehicle) { return 60 * vehicle.cruise_mps; }

}  // namespace sortie::pilot
