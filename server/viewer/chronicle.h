#pragma once

#include "server/viewer/event_lines.h"
#include "server/viewer/reason_lines.h"
#include "server/viewer/scenery_lines.h"
#include "server/viewer/ship_lines.h"

namespace sortie::server {

// Turns the ticks of a world, recorded or live, into the viewer's lines.
class Chronicle {
 public:
  struct Detail {
    bool is_sampled = false;  // Only on a tick that was flown.
    bool is_fine = false;
    bool has_rounds = true;
  };

  explicit Chronicle(size_t pieces_per_sample) : scenery_(pieces_per_sample) {}

  // All but the pilots' reasons, which the caller adds.
  void Write(const Moment& moment, const Cast& cast, const Detail& detail);
  // Whether the ship has just done something so brief that it is sampled out of turn.
  bool IsHighlighted(uint64_t id) const { return std::ranges::binary_search(highlighted_, id); }

  Lines lines;
  ReasonLines reasons;

 private:
  SceneryLines scenery_;
  ShipLines ships_;
  EventLines events_;
  std::vector<uint64_t> highlighted_;
};

}  // namespace sortie::server
