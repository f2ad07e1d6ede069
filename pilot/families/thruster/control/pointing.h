// The laws for a craft that goes where it points. It is told a course and a speed.
#pragma once

#include "pilot/families/thruster/control/agility.h"

namespace sortie::pilot::thruster {

// The move that takes `velocity` on to a unit `course`. The nose leads the course by as much as the
// velocity trails it. A speed of 0 is as slow as it can go, and a negative one is backwards.
Move MoveAlong(const Agility& agility, const Vec3& course, float speed_mps, const Vec3& velocity,
               const Vec3& nose, const Vec3& up);

// The acceleration, along the body's axes, with which the throttle and any side thrusters serve a
// move. The throttle gives the part of the wanted velocity that lies along the nose, so a craft
// slows into a sharp turn.
Vec3 AccelerationFor(const Agility& agility, const Move& move, const Vec3& velocity_body,
                     const Mat3& world_from_body, float step_s);

// How far ahead on a path it steers, in pure pursuit.
float PursuitLead(const Agility& agility, float speed_mps);

// The craft, flown forward by those laws.
struct Glide {
  // From a forecast, at the origin.
  Glide(const Forecast& forecast, const Agility& agility);

  // The step may be long.
  void Step(const Agility& agility, const Move& move, float dt_s);
  // The first step, over the throttle's lag, in which it cannot yet change its speed.
  void Coast(const Agility& agility, const Forecast& forecast, const Attitude& wanted);
  Vec3 nose() const { return Nose(attitude); }

  Quat attitude;
  Vec3 position = Vec3::Zero();
  Vec3 velocity;
  Vec3 spin_body;
  float committed_s;     // For which the turn goes on as it is.
  Mat3 world_from_body;  // Half way through the last step.

 private:
  void Turn(const Agility& agility, const Attitude& wanted, float dt_s);
};

}  // namespace sortie::pilot::thruster
