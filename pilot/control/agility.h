#pragma once

#include "pilot/world/ship.h"

namespace sortie::pilot {

// Where the nose and the top should point.
struct Attitude {
  Vec3 facing = Vec3::UnitX();
  Vec3 facing_spin = Vec3::Zero();  // How fast `facing` is itself turning; world axes, rad/s.
  Vec3 up = Vec3::UnitZ();          // Zero leaves the roll as it is.
};

// What a thruster craft can do, as learnt so far, and the laws by which it is steered. The
// controller flies these laws and avoidance rolls them forward, so the two agree.
struct Agility {
  // The acceleration, in world axes, that takes `velocity` to `wanted`. A stop is always straight.
  Vec3 AccelerationTo(const Vec3& wanted, const Vec3& velocity, const Mat3& world_from_body,
                      float step_s) const;

  // The most that it can accelerate along a unit direction without drifting sideways.
  float AccelerationAlong(const Vec3& direction, const Mat3& world_from_body) const;

  VelocityChange ChangeBy(const Vec3& change, const Mat3& world_from_body) const {
    const float accel_mps2 = AccelerationAlong(UnitOr(change, Vec3::UnitX()), world_from_body);
    return {change, change.norm() / accel_mps2 + 2 * travel_response_s};
  }

  // The rates, about the body's axes, that turn it to `wanted` without overshoot.
  Vec3 SpinTo(const Attitude& wanted, const Quat& world_from_body, const Vec3& spin_body) const;

  // With the nose along the path: the acceleration that it can count on to stop, and to corner.
  float braking_mps2() const { return reverse_accel.x(); }
  float cornering_mps2() const { return accel.cwiseMin(reverse_accel).tail<2>().minCoeff(); }
  float turn_rate() const { return max_spin.tail<2>().minCoeff(); }

  // The highest speed from which it can slow to `end_mps` within a distance.
  float SpeedToSlowIn(float distance_m, float end_mps, float decel_mps2) const;

  Vec3 accel;  // Along each of the body's axes.
  Vec3 reverse_accel;
  Vec3 push_world;           // What acts on it anyway, such as gravity.
  float max_pitch_sine = 1;  // Any steeper, and the throttle could not hold it against gravity.
  Vec3 max_spin;
  Vec3 spin_accel;
  float travel_lag_s;
  float travel_response_s;  // Time constant with which a velocity error is closed.
  float turn_lead_s;        // How long the turn goes on after the stick asks it to stop.
  float turn_response_s;    // Time constant with which an angle is closed.
};

// The ship at the moment when the commands now being chosen will take effect.
struct Forecast {
  Motion motion;
  Vec3 settled_velocity;  // Once the push that is already in the actuators has run out.
  float ahead_s;
};

}  // namespace sortie::pilot
