// How games move a ship: forces and torques on a rigid body, against the engine's own damping.
#pragma once

#include <LinearMath/btVector3.h>

class btRigidBody;

namespace sortie::arena {

struct Craft;

// The thrust, the rates and the top speeds are those of the ShipSpec.
struct FlightModel {
  // What a player's stick goes through before it moves anything.
  struct Curve {
    double Of(double stick) const;

    double dead_zone = 0;
    double exponent = 1;
    double cubic_share = 0;
  };
  enum class Drive {
    kForces,
    kSetPoints,  // Each travel axis asks for a speed.
    kOnRails,    // The velocity is the nose times a speed.
  };
  enum class Boost {
    kRaisesLimit,  // Or the speed that the throttle asks for.
    kScalesThrust,
    kAfterburner,  // A fixed push, wherever the throttle is.
    kCutsDrag,
  };
  // How a throttle that asks for a speed meets the least one.
  enum class Idle {
    kClamped,
    kAtCentre,
    kAtFullBack,
  };

  double mass_kg = 1;
  Drive drive = Drive::kForces;
  Boost boost = Boost::kRaisesLimit;
  double boost_factor = 1;  // On the thrust, or dividing the drag.
  double linear_damping_per_s = 0;
  double square_drag_per_m = 0;
  double angular_damping_per_s = 0;
  // The time constants with which speeds and rates of turn are reached. 0 is as fast as it can.
  double ease_s = 0;
  double turn_ease_s = 0;
  bool thrust_limits_ease = true;
  double grip_per_s = 0;
  bool grip_keeps_speed = true;  // Or the drift is only damped away.
  bool reverses = true;
  double least_speed_mps = 0;
  Idle idle = Idle::kClamped;
  Curve travel_curve;
  Curve turn_curve;
  btVector3 travel_lags_s{0, 0, 0};
  btVector3 turn_lags_s{0, 0, 0};
};

// Gives the body what the craft's controls do to it over the engine's next step.
void ApplyFlightModel(const FlightModel& model, double dt_s, Craft& craft, btRigidBody& body);

}  // namespace sortie::arena
