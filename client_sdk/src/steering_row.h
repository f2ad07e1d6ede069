#pragma once

#include "sortie/orders.h"
#include "sortie/v1/tick.pb.h"

namespace sortie::sdk {

// Adds a ship's order to Tick.steering, if a row there can say all of it.
bool AddSteeringRow(ShipId ship, OrderId id, const Order& order, v1::Tick& tick);

// Whether it is a Steer that the server is sure to refuse. `ship` is none for a squad's.
bool IsBadSteer(std::optional<ShipId> ship, const Order& order);

}  // namespace sortie::sdk
