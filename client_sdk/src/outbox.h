#pragma once

#include <deque>
#include <memory>

#include "sortie/v1/service.pb.h"

namespace sortie::sdk {

// What has yet to be sent on the present stream.
struct Outbox {
  v1::Tick& tick() { return *next_tick.mutable_tick(); }
  v1::Change& AddChange() { return *tick().add_changes(); }

  // Keeps the storage of the columns.
  void ClearTick() {
    tick().clear_changes();
    tick().mutable_states()->Clear();
    tick().mutable_applied()->Clear();
    tick().clear_shots();
    tick().clear_hits();
    tick().clear_contacts();
    tick().clear_explain_ids();
    if (tick().has_steering()) tick().mutable_steering()->Clear();
    if (tick().has_whiskers()) tick().mutable_whiskers()->Clear();
  }

  std::deque<std::shared_ptr<const v1::FlyRequest>> before_tick;
  // Changes gather here, over several of the host's ticks if the stream is busy.
  v1::FlyRequest next_tick;
};

}  // namespace sortie::sdk
