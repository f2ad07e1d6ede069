// Speeds and headings for flying to a point, or along a velocity.
#pragma once

#include "pilot/core/goal.h"
#include "pilot/families/thruster/guidance/intent.h"
#include "pilot/families/thruster/guidance/situation.h"

namespace sortie::pilot::thruster {

struct Leg {
  Position goal;
  float speed_mps;
  float radius_m;  // How near counts as there.
  bool stop = false;
  Vec3 goal_velocity = Vec3::Zero();
};

// Straight at the goal, climbing over terrain and ignoring everything else.
Intent FlyDirect(const Situation& situation, const Leg& leg);

// Makes an intent that is against a frame, which moves at `drift`, one against the world.
Intent Carried(const Situation& situation, const Vec3& drift, Intent intent);

// Whoever asks for a velocity decides when to try another, so the ship is never taken to be stuck.
Intent FlyAlong(const Situation& situation, const Goal::Velocity& goal);

// The highest speed along `direction` from which the ship can stop within a distance.
float SpeedToStopIn(const Situation& situation, const Vec3& direction, float distance_m);

// Where to point the nose when travelling along `direction`.
Vec3 TravelFacing(const Situation& situation, const Vec3& direction);

}  // namespace sortie::pilot::thruster
