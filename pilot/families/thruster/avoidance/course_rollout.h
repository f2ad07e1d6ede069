// Flies a craft that follows its nose forward through a plan: a course and a speed for a short
// while, and then a way out at its least speed.
#pragma once

#include "pilot/families/thruster/avoidance/wall_danger.h"
#include "pilot/families/thruster/control/pointing.h"
#include "pilot/families/thruster/guidance/route_guide.h"

namespace sortie::pilot::thruster {

// What it steers once it has left the plan's course.
struct Escape {
  enum Kind : uint8_t {
    kOnward,  // Along its route, or else the way that it wanted to go.
    kStraight,
    kHeld,  // The nose stops turning.
    kLoop,
  };

  Kind kind = kOnward;
  Vec3 pull_body = Vec3::Zero();  // Of a loop: the side of the body towards which the nose turns.
};

struct CoursePlan {
  // As it is when that much has been flown.
  CoursePlan After(float time_s) const;
  Move move() const { return {course * speed_mps, {.facing = course}}; }

  Vec3 course;
  float speed_mps = 0;
  float steer_s = 0;  // For how long it steers the course.
  float hold_s = 0;   // For how long it holds the speed.
  Escape escape;
  bool levels = true;  // Whether it rolls upright meanwhile, which takes room too.
};

class CourseRollout {
 public:
  struct Verdict {
    float cost = 0;
    Vec3 away = Vec3::Zero();  // From the costliest surface.
    bool crashes = false;
    bool is_hopeless = false;  // It fails before its way out begins, so no other one would help.
  };

  // `caution` scales the cost of being near a wall, but not that of hitting one.
  CourseRollout(const Situation& situation, const WallDanger& walls,
                const std::optional<RouteGuide>& guide, const Vec3& wanted_course, float caution);

  static RolloutExtent Extent(const Situation& situation, float max_speed_mps);
  // How long a course and a speed have to be good for.
  static float LeastHold(const Situation& situation);
  // The move of a plan that is that old. `guide` may be moved on.
  static Move MoveAt(const Situation& situation, const CoursePlan& plan, float time_s,
                     const Glide& glide, std::optional<RouteGuide>& guide,
                     const Vec3& wanted_course);

  // Stops once the cost passes `give_up_cost`. With `explains`, it notes the walls on the way.
  Verdict Judge(const CoursePlan& plan, float give_up_cost, bool explains = false);
  // Steps simulated so far, as a measure of the work done.
  int steps() const { return steps_; }

 private:
  float RoomSpeed(const Glide& glide) const;
  void AddPivotCost(const Glide& glide, float time_s, Verdict& verdict) const;

  const Situation& situation_;
  const WallDanger& walls_;
  const std::optional<RouteGuide>& guide_;
  Vec3 wanted_course_;
  float caution_;
  int steps_ = 0;
};

}  // namespace sortie::pilot::thruster
