#pragma once

#include <deque>
#include <memory>
#include <vector>

#include "sortie/v1/service.pb.h"

namespace sortie::sdk {

// What has yet to be sent on the present stream.
struct Outbox {
  v1::Tick& tick() { return *next_tick.mutable_tick(); }
  v1::Change& AddChange() { return *tick().add_changes(); }
  // With one order. It may have been sent before, so set or clear each of its fields.
  v1::GiveOrders& AddOrder() {
    if (spare_orders.empty()) {
      v1::GiveOrders& give = *AddChange().mutable_give_orders();
      give.add_orders();
      return give;
    }
    v1::Change* change = spare_orders.back().release();
    spare_orders.pop_back();
    tick().mutable_changes()->AddAllocated(change);
    return *change->mutable_give_orders();
  }

  // Keeps the storage of the columns, and of the orders that come last, as continuous ones do.
  void ClearTick() {
    auto& changes = *tick().mutable_changes();
    while (!changes.empty() && changes.rbegin()->give_orders().orders_size() == 1)
      spare_orders.emplace_back(changes.ReleaseLast());
    tick().clear_changes();
    tick().mutable_states()->Clear();
    tick().mutable_applied()->Clear();
    tick().clear_shots();
    tick().clear_hits();
    tick().clear_contacts();
    tick().clear_explain_ids();
    if (tick().has_whiskers()) tick().mutable_whiskers()->Clear();
  }

  std::deque<std::shared_ptr<const v1::FlyRequest>> before_tick;
  // Changes gather here, over several of the host's ticks if the stream is busy.
  v1::FlyRequest next_tick;
  std::vector<std::unique_ptr<v1::Change>> spare_orders;
};

}  // namespace sortie::sdk
