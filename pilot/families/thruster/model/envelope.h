#pragma once

#include "pilot/families/thruster/model/craft_model.h"

namespace sortie::pilot::thruster {

// The limits that follow from a craft's model, and the way that it has to be flown.
struct Envelope {
  enum class Handling : uint8_t {
    kPushesAnyWay,
    kTurnsToPush,  // It lacks the thrusters for that, and drifts meanwhile.
    kFollowsNose,  // It goes where it points, by grip or by drag, or cannot stop.
  };
  // Going forwards at v, it can slow at min(thrust + per_s v, most).
  struct Brakes {
    float At(float speed_mps) const {
      return std::min(thrust_mps2 + (per_s + per_m * speed_mps) * speed_mps, most_mps2);
    }

    float thrust_mps2;
    float per_s;
    float per_m;
    float most_mps2;
  };
  // The terms of Response for the axes of travel, with the stick at its ends.
  struct Drive {
    Vec3 ahead;
    Vec3 astern;
    Vec3 boosted_ahead;
    Vec3 limit;
    Vec3 reverse_limit;
    Vec3 ease;
    Vec3 linear_drag;
    Vec3 square_drag;
    Vec3 boost_drag;
    float boost_limit;
    float least_rate;
  };

  Envelope() = default;  // For a family that fills it in by itself.
  explicit Envelope(const CraftModel& model);

  bool must_turn() const { return handling == Handling::kTurnsToPush; }
  bool follows_nose() const { return handling == Handling::kFollowsNose; }
  bool can_stop() const { return least_speed_mps == 0; }
  float turn_rate() const { return max_spin.tail<2>().minCoeff(); }

  // From rest, along and about each of the body's axes.
  Vec3 accel;
  Vec3 reverse_accel;
  Vec3 max_spin;
  Vec3 spin_accel;
  Vec3 spin_drag;  // The share of a rate of turn that works against the torque each second.
  float travel_lag_s = 0;
  float turn_lag_s = 0;  // By which the nose starts late.
  float cruise_mps;
  Handling handling;
  bool planar;
  bool strafes;
  bool reverses;      // It has thrust to slow down with.
  bool backs;         // It can go backwards.
  bool has_drag;      // Or anything else that makes its acceleration depend on its velocity.
  bool boost_pushes;  // Boost does more than to raise a limit.
  Brakes brakes;
  float least_speed_mps;
  float carry;
  float grip_per_s;  // What takes away drift, beyond the drag along the nose.
  float grip_keeps;  // The share of that drift which becomes speed along the nose.
  float boost_accel_mps2;
  Drive drive;
};

}  // namespace sortie::pilot::thruster
