#pragma once

#include "pilot/families/wing/guidance/intent.h"
#include "pilot/families/wing/guidance/situation.h"

namespace sortie::pilot::wing {

// The lowest angle of climb, from `wanted` upwards, that clears the level along a heading.
float ClimbToClear(const Situation& situation, const Vec3& heading, float wanted, float length_m);

// The heading through the air that makes good a track over the ground.
Vec3 IntoWind(const Situation& situation, const Vec3& track);

// How far it could sink straight down before the ground came too near; at most `max_m`.
float RoomBelow(const Situation& situation, float max_m);

// The way to a point: over what is between, in a spiral if that is too steep, and out and back if
// the point is inside the turn.
Intent FlyTo(const Situation& situation, const Position& goal, float radius_m, float speed_mps);

// The course that makes good a velocity over the ground, as nearly as the level and its own speeds
// allow. For next to none, it circles.
Intent FlyAlong(const Situation& situation, const Vec3& velocity);

float EasyRadius(float speed_mps);
// The tightest that it circles at that speed, when it may bank that far.
float CircleRadius(float speed_mps, float bank);
// To the left, and no tighter than that.
Intent Circle(const Situation& situation, const Position& centre, float radius_m, float speed_mps);

// Tells a goal that is out of reach from one that is only far off.
class ProgressMonitor {
 public:
  void Reset() { made_at_s_ = kNever; }
  // Call at each decision.
  bool IsHopeless(const Situation& situation, const Position& goal, float radius_m);

 private:
  double made_at_s_ = kNever;
  float nearest_m_ = 0;
  double highest_m_ = 0;
};

}  // namespace sortie::pilot::wing
