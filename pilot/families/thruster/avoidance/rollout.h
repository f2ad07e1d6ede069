// Simulates a candidate forward: held for a short while, and then a full stop. A candidate
// whose stop is clear leaves the pilot a way out.
#pragma once

#include <array>

#include "pilot/families/thruster/guidance/situation.h"
#include "pilot/space/hull_sweep.h"

namespace sortie::pilot::thruster {

inline constexpr int kHeldSteps = 3;
// The held steps, then the first and the last part of the stop.
inline constexpr int kRolloutLegs = kHeldSteps + 2;

// The length of one held step. The hold outlasts the next decision, and is longer for a craft that
// takes longer to change its motion.
float RolloutStep(const Situation& situation);

// How far and how fast the rollouts of one decision can go.
struct RolloutExtent {
  float length_m;
  float ahead_m;  // They stay within the ball round the point this far ahead.
  float speed_mps;
};
RolloutExtent ExtentOfRollouts(const Situation& situation, float max_speed_mps, float step_s);

struct TurnRollout {
  std::array<Quat, kHeldSteps + 1> attitudes;  // At the start, and after each held step.
  std::array<HullBox, kRolloutLegs> hulls;
  Vec3 facing;  // Where the nose is turning to.
};

// The velocity matters only to a craft that must turn to push.
TurnRollout RollTurn(const Situation& situation, const Vec3& velocity, const Attitude& wanted,
                     float step_s);

// Relative to the forecast position. Leg i runs from points[i] to points[i + 1].
struct PathRollout {
  std::array<Vec3, kRolloutLegs + 1> points;
  std::array<Vec3, kHeldSteps + 1> settled_velocities;
  std::array<float, kRolloutLegs> speeds_mps;
  std::array<float, kRolloutLegs + 1> times_s;
  Vec3 rest_velocity;
};

// The stop begins after `held_steps`, and ends at `rest`, the velocity of what it stops beside.
PathRollout RollPath(const Situation& situation, const Vec3& velocity, const TurnRollout& turn,
                     float step_s, int held_steps, const Vec3& rest);

}  // namespace sortie::pilot::thruster
