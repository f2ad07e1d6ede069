#pragma once

#include "sortie/orders.h"
#include "sortie/v1/tick.pb.h"

namespace sortie::sdk {

// Whether a row of Tick.steering can say all of a ship's order.
bool FitsSteeringRow(ShipId ship, const Order& order);
void AddSteeringRow(ShipId ship, OrderId id, const Order& order, v1::Tick& tick);

// Whether it is a Steer that the server is sure to refuse. `ship` is none for a squad's.
bool IsBadSteer(std::optional<ShipId> ship, const Order& order);

}  // namespace sortie::sdk
