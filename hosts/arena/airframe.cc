#include "hosts/arena/airframe.h"

#include <algorithm>
#include <array>
#include <cmath>

namespace sortie::arena {
namespace {

// The flow takes this many more degrees to leave the wing altogether.
constexpr double kSeparationDeg = 14;
constexpr double kBroadsideDrag = 1.2;
constexpr double kJetLapse = 0.7;        // The power of the density that a jet's thrust goes with.
constexpr double kTailWashShare = 0.04;  // Of the thrust over the wing's area, as pressure.

// The wing is flown as strips that each meet their own air. That gives the damping in roll, and
// past the stall, where more angle is less lift, the autorotation of a spin.
struct Strip {
  double left_spans;
  double area_share;
};
constexpr std::array<Strip, 4> kStrips = {{{-0.36, 0.2}, {-0.13, 0.3}, {0.13, 0.3}, {0.36, 0.2}}};

double Ramp(double share) {
  share = std::clamp(share, 0.0, 1.0);
  return share * share * (3 - 2 * share);
}

double LiftPerDeg(const AirframeSpec& spec) {
  return spec.max_lift / (spec.stall_alpha_deg - spec.zero_lift_alpha_deg);
}

double InducedDrag(const AirframeSpec& spec, double lift) {
  return lift * lift * spec.wing_m2 / (SIMD_PI * spec.span_m * spec.span_m * spec.span_efficiency);
}

double ParasiteDrag(const AirframeSpec& spec, double throttle, double airspeed_mps) {
  const double rise = std::max(0.0, airspeed_mps / spec.drag_rise_mps - 1);
  return spec.parasite_drag * (1 + 12 * rise * rise) + spec.idle_drag * std::pow(1 - throttle, 2);
}

double Power(const AirframeSpec& spec, double throttle, double density) {
  return spec.power_w * throttle * std::min(1.0, density / AirDensity(spec.critical_altitude_m));
}

// From 0 while the flow is attached, to 1.
double Separation(const AirframeSpec& spec, double alpha_deg) {
  return Ramp(
      std::max(alpha_deg - spec.stall_alpha_deg, spec.inverted_stall_alpha_deg - alpha_deg) /
      kSeparationDeg);
}

double AttachedLift(const AirframeSpec& spec, double alpha_deg) {
  return LiftPerDeg(spec) *
         (std::clamp(alpha_deg, spec.inverted_stall_alpha_deg, spec.stall_alpha_deg) -
          spec.zero_lift_alpha_deg);
}

// On a square metre of wing in air of unit density, moving at `motion` through it.
btVector3 WingForce(const AirframeSpec& spec, const btVector3& motion, double lift_share,
                    double flap_lift) {
  const double ahead = motion.x();
  const double down = -motion.z();
  const double speed = std::sqrt(ahead * ahead + down * down);
  if (speed < 1e-6) return {0, 0, 0};
  const double alpha_deg = btDegrees(std::atan2(down, ahead));
  const double lift = AttachedLift(spec, alpha_deg) + flap_lift;
  const btVector3 attached = btVector3(down, 0, ahead) * (lift * lift_share) -
                             btVector3(ahead, 0, -down) * InducedDrag(spec, lift);
  // A stalled wing is a flat plate, pushed only at right angles to itself.
  const btVector3 plate(
      0, 0, lift_share * kBroadsideDrag * down / (0.56 + 0.44 * std::abs(down) / speed));
  return attached.lerp(plate, Separation(spec, alpha_deg)) * (speed / 2);
}

Wrench Loads(const AirframeSpec& spec, const Actuators& actuators, const Soundness& soundness,
             const btVector3& wind, double density, const Motion& motion) {
  const btVector3 air = (motion.velocity - wind) * motion.pose.getBasis();
  const btVector3 spin = motion.spin * motion.pose.getBasis();
  const double speed = air.length();
  Wrench loads;
  for (const Strip& strip : kStrips) {
    const btVector3 arm(0, strip.left_spans * spec.span_m, 0);
    const btVector3 force = WingForce(spec, air + spin.cross(arm), soundness.lift,
                                      spec.systems.Lift(actuators.systems)) *
                            (density * spec.wing_m2 * strip.area_share);
    loads.force += force;
    loads.torque += arm.cross(force);
  }

  // Times a speed and a coefficient, this is a force.
  const double flow = density * speed * spec.wing_m2 / 2;
  const double throttle = actuators.throttle;
  const double thrust = spec.Thrust(throttle, speed, density) * soundness.power;
  loads.force +=
      btVector3(thrust, -flow * spec.side_force * air.y(), 0) -
      air * (flow * (ParasiteDrag(spec, throttle, speed) + spec.systems.Drag(actuators.systems)));

  // The surfaces work in reverse in a tail slide.
  const double on_surfaces = flow * air.x();
  const double wash =
      kTailWashShare + spec.slipstream * std::max(0.0, 1 - speed / (1.3 * spec.StallSpeedMps()));
  const double on_tail = (on_surfaces + wash * thrust) * soundness.control;
  const double alpha_deg = btDegrees(std::atan2(-air.z(), air.x()));
  const double stalled = Separation(spec, alpha_deg);
  const double indicated_mps = speed * std::sqrt(density / kSeaLevelDensity);
  const double travel =
      1 / std::sqrt(std::sqrt(1 + std::pow(indicated_mps / spec.heavy_ailerons_mps, 4)));
  const double aileron = actuators.roll * soundness.control * travel;
  const double elevator = actuators.pitch * (actuators.pitch < 0 ? spec.push_share : 1);
  const double chord_m = spec.wing_m2 / spec.span_m;

  const double roll_right =
      on_surfaces * spec.aileron * (aileron + soundness.roll_bias * travel) * (1 - 0.6 * stalled) +
      flow * spec.dihedral * air.y();
  const double nose_up =
      on_tail * spec.elevator * elevator +
      flow * spec.pitch_stability * (air.z() + air.x() * std::tan(btRadians(spec.trim_alpha_deg))) +
      flow * spec.pitch_damping * spin.y() * chord_m / 2;
  // The wake of a stalled wing blankets the fin.
  const double nose_right =
      on_tail * spec.rudder * actuators.yaw -
      on_surfaces * spec.adverse_yaw * aileron * AttachedLift(spec, alpha_deg) +
      flow * (1 - 0.5 * stalled) *
          (spec.yaw_damping * spin.z() * spec.span_m / 2 - spec.yaw_stability * air.y());
  loads.torque += {roll_right * spec.span_m -
                       Power(spec, throttle, density) * soundness.power / spec.propeller_rad_s,
                   -nose_up * chord_m, -nose_right * spec.span_m};
  return loads;
}

// `from`, after a time at the rates that `at` has under these loads.
Motion Moved(const AirframeSpec& spec, const Motion& from, const Motion& at, const Wrench& loads,
             double dt_s) {
  const btMatrix3x3& world_from_body = at.pose.getBasis();
  const btVector3 spin = at.spin * world_from_body;
  const btVector3 spin_accel =
      (loads.torque - spin.cross(spin * spec.inertia_kgm2)) / spec.inertia_kgm2;
  const btVector3 accel =
      world_from_body * loads.force / spec.mass_kg - btVector3(0, 0, kGravityMps2);
  btQuaternion turn = from.pose.getRotation();
  if (const double rate = at.spin.length(); rate > 1e-12)
    turn = btQuaternion(at.spin, rate * dt_s) * turn;
  return {btTransform(turn.normalized(), from.pose.getOrigin() + at.velocity * dt_s),
          from.velocity + accel * dt_s, from.spin + world_from_body * spin_accel * dt_s};
}

void LagTowards(double wanted, double lag_s, double dt_s, double& position) {
  const double share = lag_s > 0 ? 1 - std::exp(-dt_s / lag_s) : 1;
  position += (wanted - position) * share;
}

}  // namespace

double AirDensity(double altitude_m) {
  constexpr double kTropopauseM = 11'000;
  const double lower_m = std::clamp(altitude_m, -5000.0, kTropopauseM);
  const double density = kSeaLevelDensity * std::pow(1 - 2.25577e-5 * lower_m, 4.25588);
  return altitude_m > kTropopauseM ? density * std::exp((kTropopauseM - altitude_m) / 6341.6)
                                   : density;
}

double AirframeSpec::StallSpeedMps() const {
  return std::sqrt(2 * mass_kg * kGravityMps2 / (kSeaLevelDensity * wing_m2 * max_lift));
}

double AirframeSpec::AlphaDegFor(double load_g, double indicated_mps) const {
  const double lift =
      max_lift * load_g * std::pow(StallSpeedMps() / std::max(indicated_mps, 1.0), 2);
  return zero_lift_alpha_deg + lift / LiftPerDeg(*this);
}

double AirframeSpec::StickFor(double alpha_deg) const {
  if (alpha_stick) return alpha_deg / alpha_stick->alpha_deg;
  const double stick = pitch_stability * btRadians(alpha_deg - trim_alpha_deg) / elevator;
  return stick < 0 ? stick / push_share : stick;
}

double AirframeSpec::Thrust(double throttle, double airspeed_mps, double density) const {
  const double jet =
      throttle > 1 ? std::lerp(jet_n, afterburner_n, throttle - 1) : jet_n * throttle;
  return jet * std::pow(density / kSeaLevelDensity, kJetLapse) +
         Power(*this, throttle, density) * propeller_efficiency /
             std::cbrt(airspeed_mps * airspeed_mps * airspeed_mps +
                       propeller_grip_mps * propeller_grip_mps * propeller_grip_mps);
}

double AirframeSpec::Drag(double load_g, double throttle, double airspeed_mps,
                          double density) const {
  const double on_wing = std::max(density * airspeed_mps * airspeed_mps * wing_m2 / 2, 1e-9);
  const double lift = std::min(std::abs(load_g) * mass_kg * kGravityMps2 / on_wing, max_lift);
  return on_wing * (ParasiteDrag(*this, throttle, airspeed_mps) + InducedDrag(*this, lift));
}

void Actuators::Follow(const AirframeSpec& spec, const Controls& controls, double dt_s) {
  LagTowards(std::clamp(controls.pitch, -1.0F, 1.0F), spec.surface_lag_s, dt_s, pitch);
  LagTowards(std::clamp(controls.yaw, -1.0F, 1.0F), spec.surface_lag_s, dt_s, yaw);
  LagTowards(std::clamp(controls.roll, -1.0F, 1.0F), spec.surface_lag_s, dt_s, roll);
  const bool burns = controls.boost && spec.systems.afterburner;
  LagTowards(burns ? 2 : std::clamp(controls.throttle, 0.0F, 1.0F), spec.throttle_lag_s, dt_s,
             throttle);
  spec.systems.Work(controls.systems, dt_s, systems);
}

AirData ReadAirData(const Motion& motion, const btVector3& wind) {
  const btMatrix3x3& world_from_body = motion.pose.getBasis();
  const btVector3 air_world = motion.velocity - wind;
  const btVector3 air = air_world * world_from_body;
  const double speed = air.length();
  const btVector3 path = speed > 1e-6 ? air_world / speed : world_from_body.getColumn(0);
  const btVector3 top = path.cross(world_from_body.getColumn(1));
  return {.alpha_deg = btDegrees(std::atan2(-air.z(), air.x())),
          .sideslip_deg = btDegrees(std::atan2(-air.y(), std::hypot(air.x(), air.z()))),
          .true_airspeed_mps = speed,
          .indicated_airspeed_mps =
              speed * std::sqrt(AirDensity(motion.pose.getOrigin().z()) / kSeaLevelDensity),
          .bank_deg = btDegrees(std::atan2(top.cross(path).z(), top.z())),
          .climb_deg = btDegrees(btAsin(path.z()))};
}

AirData FlyAirframe(const AirframeSpec& spec, const Controls& controls, double health,
                    const btVector3& wind, double dt_s, Actuators& actuators, Motion& motion,
                    const Wrench& wheels) {
  actuators.Follow(spec, controls, dt_s);

  // By the midpoint rule, since Euler's would feed energy into every hard turn.
  const Soundness soundness(health);
  const double density = AirDensity(motion.pose.getOrigin().z());
  const auto with_wheels = [&](const Wrench& air) {
    return Wrench{air.force + wheels.force, air.torque + wheels.torque};
  };
  const Motion midway =
      Moved(spec, motion, motion,
            with_wheels(Loads(spec, actuators, soundness, wind, density, motion)), dt_s / 2);
  const Wrench loads = Loads(spec, actuators, soundness, wind, density, midway);
  motion = Moved(spec, motion, midway, with_wheels(loads), dt_s);

  AirData data = ReadAirData(motion, wind);
  data.load_g = loads.force.z() / (spec.mass_kg * kGravityMps2);
  return data;
}

}  // namespace sortie::arena
