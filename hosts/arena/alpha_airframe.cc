#include "hosts/arena/alpha_airframe.h"

#include <algorithm>
#include <cmath>

namespace sortie::arena {
namespace {

// At top speed, the lift turns the path on to the nose in a tenth of a second.
constexpr double kLongestStepS = 1.0 / 240;

// Returns the load.
double Step(const AirframeSpec& spec, const Soundness& soundness, const btVector3& wind,
            double dt_s, const Actuators& actuators, Motion& motion) {
  const AlphaStickSpec& stick = *spec.alpha_stick;
  const btMatrix3x3 world_from_body = motion.pose.getBasis();
  const AirData now = ReadAirData(motion, wind);
  const double density = AirDensity(motion.pose.getOrigin().z());
  const double speed = now.true_airspeed_mps;

  const bool flies = std::abs(now.alpha_deg) <= spec.stall_alpha_deg;
  const double load_g = flies ? soundness.lift * now.alpha_deg / spec.stall_alpha_deg *
                                    std::pow(now.indicated_airspeed_mps / spec.StallSpeedMps(), 2)
                              : 0;
  const btVector3 path =
      speed > 1e-6 ? (motion.velocity - wind) / speed : world_from_body.getColumn(0);
  const btVector3 top = path.cross(world_from_body.getColumn(1)).safeNormalize();
  const double side_n = density * speed * speed * spec.wing_m2 / 2 * spec.side_force *
                        std::sin(btRadians(now.sideslip_deg));
  const btVector3 force = world_from_body.getColumn(0) *
                              (spec.Thrust(actuators.throttle, speed, density) * soundness.power) +
                          world_from_body.getColumn(1) * side_n -
                          path * spec.Drag(load_g, actuators.throttle, speed, density);
  const btVector3 accel = force / spec.mass_kg + (top * load_g - btVector3(0, 0, 1)) * kGravityMps2;

  const btVector3 spin = motion.spin * world_from_body;
  const btVector3 asked_deg =
      btVector3(stick.roll_dps * actuators.roll, stick.alpha_deg * actuators.pitch,
                stick.sideslip_deg * actuators.yaw) *
      soundness.control;
  const btVector3 spin_accel(stick.roll_per_s * (btRadians(asked_deg.x()) - spin.x()),
                             -stick.stiffness_per_s2 * btRadians(asked_deg.y() - now.alpha_deg) -
                                 stick.damping_per_s * spin.y(),
                             -stick.stiffness_per_s2 * btRadians(asked_deg.z() + now.sideslip_deg) -
                                 stick.damping_per_s * spin.z());

  const btVector3 before = motion.velocity;
  motion.velocity += accel * dt_s;
  motion.spin += world_from_body * spin_accel * dt_s;
  btQuaternion turn = motion.pose.getRotation();
  if (const double rate = motion.spin.length(); rate > 1e-12)
    turn = btQuaternion(motion.spin, rate * dt_s) * turn;
  motion.pose = btTransform(turn.normalized(),
                            motion.pose.getOrigin() + (before + motion.velocity) * (dt_s / 2));
  return load_g;
}

}  // namespace

AirData FlyAlphaAirframe(const AirframeSpec& spec, const Controls& controls, double health,
                         const btVector3& wind, double dt_s, Actuators& actuators, Motion& motion) {
  actuators.Follow(spec, controls, dt_s);
  const int steps = static_cast<int>(std::ceil(dt_s / kLongestStepS));
  double load_g = 0;
  for (int i = 0; i < steps; ++i)
    load_g = Step(spec, Soundness(health), wind, dt_s / steps, actuators, motion);
  AirData data = ReadAirData(motion, wind);
  data.load_g = load_g;
  return data;
}

}  // namespace sortie::arena
