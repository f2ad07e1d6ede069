#pragma once

#include <optional>

#include "pilot/world/ship.h"

namespace sortie::pilot {

// What a squad asks of one member. A lone ship is a squad of one.
struct Duty {
  enum class Role { kLeader, kWingman, kTopCover, kRejoining, kFree };

  Role role = Role::kLeader;
  ShipHandle target;
  const char* reason = "";      // For the target, or for having none.
  ShipHandle leader;            // Whom to keep station on; nothing for the one who flies the order.
  Vec3 station = Vec3::Zero();  // From the leader: along its heading, to the left, and up.
  std::optional<Position> cover;  // Where to wait above the fight.
  float speed_limit_mps = kFar;   // So that the others can keep up.
  bool hold_fire = false;
  float break_turn = 0;  // 1 or -1 while it is to turn hard to the right or the left.
};

}  // namespace sortie::pilot
