// What holds an aircraft up on the ground, steers it and stops it.
#pragma once

#include <array>

#include "hosts/arena/airframe.h"
#include "hosts/arena/ground.h"

namespace sortie::arena {

// The defaults are a fighter's, with a nose wheel. Lengths are from the hull's centre, level and
// upright, as the aircraft stands at rest.
struct UndercarriageSpec {
  static UndercarriageSpec TailWheel();

  bool tail_wheel() const { return third_ahead_m < 0; }

  double height_m = 2;
  double resting_pitch_deg = 1;
  double mains_ahead_m = -0.5;
  double third_ahead_m = 3;
  double half_track_m = 1.9;
  // Where an aircraft with a nose wheel has a skid, which touches at 13° nose up.
  double skid_ahead_m = -5;

  double sag_m = 0.12;  // Of each spring, at rest.
  double damping_ratio = 0.6;
  double breaking_sink_mps = 4.5;

  double steering_deg = 35;  // At full rudder. A nose wheel's is half of it at 12 m/s.
  // Friction coefficients.
  double rolling = 0.025;
  double grip = 0.7;
  double braking = 0.45;  // Of both brakes together, against the whole weight.
};

// The state of the wheels.
struct Footing {
  // How far a tyre is pulled out of shape, as a share of where it starts to slide. This holds an
  // aircraft still, which a force that depends on the speed alone cannot.
  struct Tyre {
    double along = 0;
    double across = 0;
  };

  std::array<Tyre, 4> tyres;  // Left, right, the third wheel, and the skid.
  bool on_ground = false;
  double airborne_s = 0;  // Since a wheel last touched.
};

// The longest step that the springs and the tyres are stable over.
inline constexpr double kLongestGroundStepS = 1.0 / 480;

// What the ground does to the aircraft during the next step.
Wrench WheelLoads(const UndercarriageSpec& spec, double mass_kg, const Actuators& actuators,
                  bool castors, const Motion& motion, const Ground& ground, double dt_s,
                  Footing& footing);

// Of an aircraft that stands on its wheels. The heading is anticlockwise from +X.
btTransform RestingPose(const UndercarriageSpec& spec, const Ground& ground, double heading_rad);

}  // namespace sortie::arena
