#pragma once

#include "pilot/engine/world.h"
#include "server/limits.h"
#include "server/session/frame.h"
#include "server/session/problems.h"

namespace sortie::server {

// What the readers of one world's messages share.
struct Context {
  // Throws Refusal, naming `field`, for an id that no ship has.
  const pilot::Ship& ShipFor(uint64_t id, const char* field) const {
    const pilot::Ship* ship = world.Find(id);
    if (ship == nullptr) throw UnknownShip(id, field);
    return *ship;
  }

  static Refusal UnknownShip(uint64_t id, const char* field) {
    return {v1::Problem::CODE_UNKNOWN_ID, field,
            absl::StrCat(field, " names ", id, ", and no ship has that id; spawn it first")};
  }

  const Limits& limits;
  Frame& frame;
  pilot::World& world;
  pilot::Workers& workers;
  Problems& problems;
  std::vector<v1::Event>& events;  // Waiting for the next reply.
  uint64_t tick = 0;
};

}  // namespace sortie::server
