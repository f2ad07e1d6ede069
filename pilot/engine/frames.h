#pragma once

#include <map>
#include <set>
#include <string>

#include "pilot/space/bodies.h"

namespace sortie::pilot {

// What moves with something else. world_frames.cc keeps it up to date.
struct Frames {
  struct Part {
    ShipHandle ship;
    Pose pose;  // In its parent's axes.
  };

  std::map<std::pair<uint32_t, uint32_t>, Part> parts;  // By the parent's slot, and its own.
  std::map<std::string, ShipHandle> stand_ins;          // By the piece.
  // Those that may have an order with a frame.
  std::set<uint32_t> slots;
  std::set<uint64_t> squads;
};

}  // namespace sortie::pilot
