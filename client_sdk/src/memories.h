#pragma once

#include <string_view>

#include "absl/container/flat_hash_map.h"
#include "client_sdk/src/ledger.h"
#include "client_sdk/src/news.h"
#include "client_sdk/src/outbox.h"

namespace sortie::sdk {

// The newest memory of each ship that a pilot flies.
class Memories {
 public:
  Memories(Outbox& outbox, Ledger& ledger, News& news)
      : outbox_(outbox), ledger_(ledger), news_(news) {}

  // A pilot has the ship, from the next tick, with nothing to remember; or no longer has it.
  void Begin(ShipId id);
  void End(ShipId id) { pilots_.erase(id); }
  void NoteTeleport(ShipId id);

  std::string Save(ShipId id) const;
  void Load(ShipId id, std::string_view memory);
  void Refresh();

  void BeginStream() { asked_on_tick_.reset(); }
  // Call it just before a tick is sent.
  void Ask();
  // `origin` is the ledger's, on the tick that the reply answers.
  void Take(const v1::Reply& reply, const Vec3& origin);

 private:
  struct Pilot {
    uint64_t first_tick = 0;  // What was remembered on earlier ticks no longer holds.
    Ledger::Line memory;
    Ledger::Line teleport;  // Since that memory.
    uint64_t teleport_tick = 0;
  };

  Outbox& outbox_;
  Ledger& ledger_;
  News& news_;
  absl::flat_hash_map<ShipId, Pilot> pilots_;
  bool wants_all_ = false;
  std::optional<uint64_t> asked_on_tick_;
};

}  // namespace sortie::sdk
