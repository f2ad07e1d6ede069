#pragma once

#include <optional>

#include "pilot/core/ship.h"
#include "sortie/v1/order.pb.h"

namespace sortie::pilot {

// A leader's nose counts towards the course of its formation as this share of cruise speed. Less
// swings the formation round a leader that drifts; more, round one that aims.
inline constexpr float kFormationNoseShare = 0.1F;

// What a squad asks of one member. A lone ship is a squad of one.
struct Duty {
  enum class Role { kLeader, kWingman, kTopCover, kRejoining, kFree };
  enum class Cause { kGiven, kOwnChoice, kDefense, kCover };
  // How it is to attack what is on the ground.
  struct Raid {
    v1::Strike::Method method = v1::Strike::METHOD_UNSPECIFIED;
    float height_m = 600;
    std::optional<Position> point;  // In place of a target.
    int turn = 0;                   // How many attack before it.
  };

  Role role = Role::kLeader;
  ShipHandle target;
  double taken_at_s = kNever;   // That target.
  const char* reason = "";      // For the target, or for having none.
  ShipHandle leader;            // Whom to keep station on; nothing for the one who flies the order.
  Vec3 station = Vec3::Zero();  // From the leader: along its heading, to the left, and up.
  std::optional<Position> cover;  // Where to wait above the fight.
  float speed_limit_mps = kFar;   // So that the others can keep up.
  bool hold_fire = false;
  bool presses_on = false;      // As the order of its flight says.
  float break_turn = 0;         // 1 or -1 while it is to turn hard to the right or the left.
  Cause cause = Cause::kGiven;  // Of the target.
  Raid raid;
  ShipHandle charge;  // That its turrets defend, besides its own ship.
  ShipHandle ward;    // That one, if its flight was ordered to escort it.
};

}  // namespace sortie::pilot
