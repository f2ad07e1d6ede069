#pragma once

#include <optional>

#include "pilot/core/ship.h"
#include "pilot/families/thruster/model/envelope.h"

namespace sortie::pilot::thruster {

// Boost comes on above this multiple of cruise speed. At 1, rounding would switch it on.
inline constexpr float kBoostAbove = 1.01F;

// The rate at which to close an angle, so as to stop on it with that acceleration and that
// response.
float ClosingRate(float angle, float accel, float response_s);

// Where the nose and the top should point.
struct Attitude {
  Vec3 facing = Vec3::UnitX();
  Vec3 facing_spin = Vec3::Zero();  // How fast `facing` is itself turning; world axes, rad/s.
  std::optional<Vec3> up;           // Default: the zenith. Zero leaves the roll as it is.
  // For a craft that must turn to push: the error of velocity that it puts up with in order to keep
  // this facing. 0 is for the usual, which is small.
  float slack_mps = 0;
  // For a craft that follows its nose: whether the throttle may take it backwards.
  bool backs = false;
};

// A velocity to take up, and what the nose does meanwhile.
struct Move {
  Vec3 velocity;
  Attitude attitude;
};

// What a thruster craft can do here and now, and the laws by which it is steered. The controller
// flies these laws and avoidance rolls them forward, so the two agree.
struct Agility : Envelope {
  struct Stop {
    float turn_s;  // It coasts this long first.
    float decel_mps2;
  };

  Agility() = default;
  explicit Agility(const CraftModel& model) : Envelope(model) {}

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

  // The least and the most that it can accelerate along each of the body's axes, over a step.
  std::pair<Vec3, Vec3> Bounds(const Vec3& velocity_body, const Vec3& push_body, bool boosts,
                               float step_s) const;

  // For a craft that must turn to push, and is moving along a unit direction.
  Stop StopByTurning(const Vec3& direction, const Vec3& nose) const;

  // From no spin to no spin.
  float TurnTime(float angle) const;
  Wide TurnTime(Wide angle) const;

  // The most that its thrust alone can accelerate it along a unit direction, without drifting.
  float AccelerationAlong(const Vec3& direction, const Mat3& world_from_body) const;

  VelocityChange ChangeBy(const Vec3& change, const Mat3& world_from_body) const {
    const float accel_mps2 =
        std::max(AccelerationAlong(UnitOr(change, Vec3::UnitX()), world_from_body),
                 handling == Handling::kPushesAnyWay ? 0 : cornering_mps2);
    return {change, change.norm() / accel_mps2 + 2 * travel_response_s};
  }

  // The rates, about the body's axes, that turn it to `wanted` without overshoot.
  Vec3 SpinTo(const Attitude& wanted, const Quat& world_from_body, const Vec3& spin_body,
              float response_s) const;
  // Simulates that law for a step. The step may be long.
  void TurnTo(const Attitude& wanted, float dt_s, Quat& world_from_body, Vec3& spin_body) const;

  // The highest speed from which it can slow to `end_mps` within a distance, on a share of its
  // brakes, and with no more thrust than `thrust_mps2`.
  float SpeedToSlowIn(float distance_m, float end_mps, float share, float thrust_mps2 = kFar) const;
  // The highest speed at which it can follow a bend, on a share of what it has.
  float SpeedRound(float radius_m, float share) const;
  // Of its tightest turn: 0 if it can stop.
  float turn_radius_m() const { return least_speed_mps / CourseRate(least_speed_mps); }
  // How fast a craft that follows its nose can turn its course at that speed.
  float CourseRate(float speed_mps) const;
  // The share of what the model promises that can be counted on at that speed.
  float Trust(float speed_mps) const;

  Vec3 push_world = Vec3::Zero();  // What acts on it anyway, such as gravity.
  Vec3 zenith = Vec3::UnitZ();
  Vec3 spin_run_on = Vec3::Zero();  // What the push that is already in the actuators will add.
  float max_pitch_sine = 1;  // Any steeper, and the throttle could not hold it against gravity.
  // For a craft that tilts to push, and is planned for as level: the sine of its tilt, and how far
  // it may stray from its rollout, as a time at its speed.
  float lean = 0;
  float straying_s = 0;
  float travel_response_s = 1;  // Time constant with which a velocity error is closed.
  float turn_lead_s = 0;        // How long the turn goes on after the stick asks it to stop.
  float turn_response_s = 1;    // Time constant with which an angle is closed.
  // With the nose along the path: the acceleration that it can count on to corner, and to stop once
  // it has had the time to turn round, if it has to.
  float cornering_mps2 = 1;
  float braking_mps2 = 1;
  float brake_delay_s = 0;
  // By how much a stop may be longer than the model says, and the speed up to which that is so.
  float doubt = 0;
  float proven_mps = 0;
};

}  // namespace sortie::pilot::thruster
