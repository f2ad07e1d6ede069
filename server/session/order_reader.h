#pragma once

#include "server/session/context.h"
#include "sortie/v1/order.pb.h"

namespace sortie::server {

// Gives the ship those of the orders that are sound, and refuses the others. If none is sound, the
// ship carries on as before.
void GiveOrders(const v1::GiveOrders& given, Context& context);

// Moves what the world has to say about orders into the context's events.
void CollectOrderEvents(Context& context, std::vector<pilot::OrderEvent>& scratch);

}  // namespace sortie::server
