#pragma once

#include <optional>

#include "pilot/core/ship.h"
#include "pilot/core/wide.h"

namespace sortie::pilot::thruster {

// Where the nose and the top should point.
struct Attitude {
  Vec3 facing = Vec3::UnitX();
  Vec3 facing_spin = Vec3::Zero();  // How fast `facing` is itself turning; world axes, rad/s.
  Vec3 up = Vec3::UnitZ();          // Zero leaves the roll as it is.
  // For a craft that must turn to push: the error of velocity that it puts up with in order to keep
  // this facing. 0 is for the usual, which is small.
  float slack_mps = 0;
};

// What a thruster craft can do, as learnt so far, and the laws by which it is steered. The
// controller flies these laws and avoidance rolls them forward, so the two agree.
struct Agility {
  struct Stop {
    float turn_s;  // It coasts this long first.
    float decel_mps2;
  };

  // Whether it lacks the thrusters to push every way.
  bool must_turn() const { return !strafes || !reverses; }

  // Where the nose has to point to take `velocity` to `wanted`, if `attitude` will not do.
  std::optional<Vec3> FacingToPush(const Vec3& wanted, const Vec3& velocity,
                                   const Attitude& attitude, const Vec3& nose) const;

  // The acceleration, in world axes, that takes `velocity` to `wanted`. A stop is always straight.
  // In a craft that must turn to push, the throttle waits for the nose to come round to `facing`.
  Vec3 AccelerationTo(const Vec3& wanted, const Vec3& velocity, const Mat3& world_from_body,
                      float step_s, const std::optional<Vec3>& facing = {}) const;

  // The same, for a craft that can push every way.
  WideVec3 AccelerationTo(const WideVec3& wanted, const WideVec3& velocity, const Axes<Wide>& body,
                          float step_s) const;

  // For a craft that must turn to push, and is moving along a unit direction.
  Stop StopByTurning(const Vec3& direction, const Vec3& nose) const;

  // From no spin to no spin.
  float TurnTime(float angle) const;
  Wide TurnTime(Wide angle) const;

  // The most that it can accelerate along a unit direction without drifting sideways.
  float AccelerationAlong(const Vec3& direction, const Mat3& world_from_body) const;

  VelocityChange ChangeBy(const Vec3& change, const Mat3& world_from_body) const {
    const float accel_mps2 =
        std::max(AccelerationAlong(UnitOr(change, Vec3::UnitX()), world_from_body),
                 must_turn() ? cornering_mps2 : 0);
    return {change, change.norm() / accel_mps2 + 2 * travel_response_s};
  }

  // The rates, about the body's axes, that turn it to `wanted` without overshoot.
  Vec3 SpinTo(const Attitude& wanted, const Quat& world_from_body, const Vec3& spin_body,
              float response_s) const;
  // Simulates that law for a step. The step may be long.
  void TurnTo(const Attitude& wanted, float dt_s, Quat& world_from_body, Vec3& spin_body) const;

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
  float drag_per_s = 0;
  float cruise_mps = 1;
  bool planar = false;
  bool strafes = true;
  bool reverses = true;
  // With the nose along the path: the acceleration that it can count on to corner, and to stop once
  // it has had the time to turn round, if it has to.
  float cornering_mps2;
  float braking_mps2;
  float brake_delay_s = 0;
};

}  // namespace sortie::pilot::thruster
