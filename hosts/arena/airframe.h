// How an aircraft really flies. Its nose is its +X, its left its +Y, and sea level is at z = 0.
#pragma once

#include <LinearMath/btTransform.h>

#include <optional>

#include "hosts/arena/aircraft_systems.h"
#include "sortie/types.h"

namespace sortie::arena {

inline constexpr double kGravityMps2 = 9.81;
inline constexpr double kSeaLevelDensity = 1.225;  // kg/m³

// Of the standard atmosphere, kg/m³.
double AirDensity(double altitude_m);

// The controls of many lighter simulators. The stick and the rudder each pull the nose to an angle
// off the path, by a spring, and the ailerons set a rate of roll. None of it grows with airspeed.
struct AlphaStickSpec {
  // At full travel.
  double alpha_deg = 23;
  double sideslip_deg = 6;
  double roll_dps = 360;

  double stiffness_per_s2 = 10;
  double damping_per_s = 1;
  double roll_per_s = 3;
};

// The defaults are the reference fighter, a single-seater of 1944.
struct AirframeSpec {
  // Indicated, in level flight.
  double StallSpeedMps() const;
  // The angle of attack that gives this load, if the wing did not stall.
  double AlphaDegFor(double load_g, double indicated_mps) const;
  // Where the stick holds this angle of attack in straight flight.
  double StickFor(double alpha_deg) const;
  // These two are in newtons. The drag is that of an unstalled wing. A throttle from 1 to 2 is the
  // afterburner lighting.
  double Thrust(double throttle, double airspeed_mps, double density) const;
  double Drag(double load_g, double throttle, double airspeed_mps, double density) const;

  double mass_kg = 4000;
  btVector3 inertia_kgm2{11'000, 14'000, 23'500};  // Roll, pitch, yaw.
  double wing_m2 = 22;
  double span_m = 11;

  // Only declared: nothing breaks beyond them.
  double max_g = 7;
  double max_speed_mps = 210;  // Indicated.

  double power_w = 1.1e6;
  double critical_altitude_m = 6000;  // Above it, power falls with the air's density.
  double propeller_efficiency = 0.85;
  double propeller_grip_mps = 65;  // Below about this speed, thrust stops rising.
  double propeller_rad_s = 300;    // Power over this is the torque that the rigging leaves.
  // Of a jet engine at sea level, at full throttle and then with its afterburner, if it has one.
  double jet_n = 0;
  double afterburner_n = 0;

  double max_lift = 1.165;  // This and all below without a unit are the usual coefficients.
  double zero_lift_alpha_deg = -1;
  double stall_alpha_deg = 16;
  double inverted_stall_alpha_deg = -13;
  double parasite_drag = 0.0143;
  double idle_drag = 0.008;    // Of a windmilling propeller.
  double drag_rise_mps = 205;  // About Mach 0.6.
  double span_efficiency = 0.8;
  double side_force = 0.7;

  double trim_alpha_deg = 1.7;  // With the stick centred.
  double pitch_stability = 0.55;
  double pitch_damping = 13;
  double elevator = 0.27;
  double push_share = 0.7;  // The elevator's travel down, against its travel up.
  double yaw_stability = 0.1;
  double yaw_damping = 0.16;
  double rudder = 0.028;
  double dihedral = 0.05;
  double aileron = 0.047;
  double adverse_yaw = 0.008;       // At full aileron and a lift coefficient of 1.
  double heavy_ailerons_mps = 110;  // Above about this indicated speed, it rolls no faster.

  double surface_lag_s = 0.06;
  double throttle_lag_s = 0.5;

  // A simple flight model instead, which follows Controls.bank_deg, load_g and airspeed_mps with
  // its nose along its path through the air. Its lift, drag and thrust are those above.
  bool simple = false;
  double simple_roll_dps = 95;
  double simple_lag_s = 0.25;

  // Or a flight model with these controls, whose lift drops to nothing past the stall.
  std::optional<AlphaStickSpec> alpha_stick;

  // More of the propeller's wash over the tail, as a share of the thrust at a standstill. It is
  // gone at 1.3 times the stall speed.
  double slipstream = 0;
  SystemsSpec systems;  // The simple model has none.
};

// What perfect instruments would show.
struct AirData {
  double alpha_deg = 0;
  double sideslip_deg = 0;  // Positive when it moves to its right through the air.
  double load_g = 1;        // Towards its top.
  double true_airspeed_mps = 0;
  double indicated_airspeed_mps = 0;
  double bank_deg = 0;   // About its path through the air; 90 is right side down.
  double climb_deg = 0;  // Of that path.
};

// Where the actuators have got to, as in Controls.
struct Actuators {
  void Follow(const AirframeSpec& spec, const Controls& controls, double dt_s);

  double pitch = 0;
  double yaw = 0;
  double roll = 0;
  double throttle = 0;
  double load_g = 1;  // Only in the simple model.
  SystemPositions systems;
};

struct Motion {
  btTransform pose = btTransform::getIdentity();
  btVector3 velocity{0, 0, 0};
  btVector3 spin{0, 0, 0};  // World axes, rad/s.
};

// In the aircraft's axes.
struct Wrench {
  btVector3 force{0, 0, 0};
  btVector3 torque{0, 0, 0};
};

// What is left of an aircraft at some health.
struct Soundness {
  explicit Soundness(double health)
      : power(0.6 + 0.4 * health),
        lift(0.85 + 0.15 * health),
        control(0.6 + 0.4 * health),
        roll_bias(0.12 * (1 - health)) {}

  double power;
  double lift;
  double control;
  double roll_bias;  // To the right, as a share of full aileron.
};

// All but the load, which the motion does not show.
AirData ReadAirData(const Motion& motion, const btVector3& wind);

// The longest step that the two flight models are accurate over.
inline constexpr double kLongestAirStepS = 1.0 / 60;

// Flies the aerodynamic model for one step. `wheels` acts throughout, and is no part of the load.
AirData FlyAirframe(const AirframeSpec& spec, const Controls& controls, double health,
                    const btVector3& wind, double dt_s, Actuators& actuators, Motion& motion,
                    const Wrench& wheels = {});

}  // namespace sortie::arena
