// How far an order has got, into a pilot's memory and out of it. The host gives the order itself
// again, and perhaps under another id, so it is known by what it says.
#pragma once

#include "pilot/core/memory_frame.h"
#include "pilot/core/orders.h"

namespace sortie::pilot {

void SaveOrders(const Orders& orders, const SaveFrame& frame, saved::Flight& out);
// Whether the current order is the one that was saved, or there is still none.
bool IsSameOrder(const saved::Flight& memory, const RestoreFrame& frame, const Orders& orders);
// Leaves any other order as it is.
void RestoreOrders(const saved::Flight& memory, const RestoreFrame& frame, Orders& orders);
void AddToDigest(const Orders& orders, Digest& digest);

}  // namespace sortie::pilot
