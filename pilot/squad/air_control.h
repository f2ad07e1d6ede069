#pragma once

#include "pilot/squad/radio.h"
#include "pilot/squad/squad.h"

namespace sortie::pilot {

// One exchange between a flight, whose current order is Support, and its forward air controller.
// `controller_orders` is null when the host flies that. Returns the outcome, if that ends the
// order.
v1::Outcome Direct(const Battlespace& battlespace, const Flight& flight, Order::Support& support,
                   Orders* controller_orders, Radio& radio);

}  // namespace sortie::pilot
