#pragma once

#include "pilot/core/ship.h"
#include "pilot/families/thruster/control/agility.h"

namespace sortie::pilot::thruster {

// What guidance makes of a goal: how a thruster craft should move until the next decision.
struct Intent {
  Vec3 velocity = Vec3::Zero();
  // How far the velocity is meant to carry it. What lies beyond is not steered around.
  float reach_m = 0;
  bool on_route = false;           // Whether the navigator's route is a way on.
  bool stops = false;              // Whether it means to come to rest there.
  float wall_clearance_share = 1;  // Of the doctrine's.
  Attitude attitude;
  // When set, the nose follows the guns' lead on this ship every tick instead.
  ShipHandle aim_at;
  bool closes = false;  // Getting nearer to that ship matters more than the aim.
  // These never trigger avoidance, but are avoided once something else does: the ship that it is
  // keeping its own distance from, and those that its order names.
  ShipHandle strafed;
  NeverTrigger never_trigger{};
  // The ship whose berth it is in or on the way to, which is not avoided at all. Nor are its
  // pieces, once the way is known to be clear of them.
  ShipHandle ignored;
  bool ignores_pieces = false;
  // Staying in one place is by choice, and so is not being stuck.
  bool dwelling = false;
};

}  // namespace sortie::pilot::thruster
