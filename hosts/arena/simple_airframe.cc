#include "hosts/arena/simple_airframe.h"

#include <algorithm>
#include <cmath>

namespace sortie::arena {
namespace {

constexpr double kSpeedLagS = 2;
// The path turns faster than this only where the speed passes through nothing.
constexpr double kFastestSwingDps = 180;
// Bank means nothing on a vertical path, so rolling fades out this near to one.
constexpr double kNearVerticalDeg = 5;

// The turn that takes the nose towards the path.
btQuaternion Swing(const btMatrix3x3& world_from_body, const btVector3& air, double dt_s) {
  const btVector3 nose = world_from_body.getColumn(0);
  const btVector3 axis = nose.cross(air);
  const double angle = std::atan2(axis.length(), nose.dot(air));
  return {axis.length() > 1e-9 ? axis : world_from_body.getColumn(1),
          std::min(angle, btRadians(kFastestSwingDps) * dt_s)};
}

}  // namespace

AirData FlySimpleAirframe(const AirframeSpec& spec, const Controls& controls, double health,
                          const btVector3& wind, double dt_s, Actuators& actuators,
                          Motion& motion) {
  const auto follow = [dt_s](double wanted, double lag_s, double& position) {
    position += (wanted - position) * (lag_s > 0 ? 1 - std::exp(-dt_s / lag_s) : 1);
  };
  const Soundness soundness(health);
  const AirData before = ReadAirData(motion, wind);
  const btMatrix3x3 world_from_body = motion.pose.getBasis();
  const btVector3 nose = world_from_body.getColumn(0);
  const double speed = before.true_airspeed_mps;
  const double density = AirDensity(motion.pose.getOrigin().z());

  const double roll_dps = spec.simple_roll_dps * soundness.control;
  const double bank_error_deg = std::remainder(controls.bank_deg - before.bank_deg, 360);
  const double fade = std::min(1.0, (90 - std::abs(before.climb_deg)) / kNearVerticalDeg);
  follow(fade * std::clamp(bank_error_deg / (spec.simple_lag_s * roll_dps), -1.0, 1.0),
         spec.surface_lag_s, actuators.roll);

  const double most_g =
      soundness.lift * std::pow(before.indicated_airspeed_mps / spec.StallSpeedMps(), 2);
  follow(controls.load_g, spec.simple_lag_s, actuators.load_g);
  actuators.load_g = std::clamp(actuators.load_g, -0.7 * most_g, most_g);

  const double drag = spec.Drag(actuators.load_g, actuators.throttle, speed, density);
  const double full_thrust = spec.Thrust(1, speed, density) * soundness.power;
  const double wanted_thrust = drag + spec.mass_kg * (kGravityMps2 * nose.z() +
                                                      (controls.airspeed_mps - speed) / kSpeedLagS);
  follow(std::clamp(wanted_thrust / full_thrust, 0.0, 1.0), spec.throttle_lag_s,
         actuators.throttle);

  // Lift turns the path without changing the speed.
  btVector3 air = motion.velocity - wind;
  if (speed > 1e-6) {
    air = air.rotate(world_from_body.getColumn(1), -actuators.load_g * kGravityMps2 * dt_s / speed);
    air *= 1 - drag * dt_s / (spec.mass_kg * speed);
  }
  air +=
      (nose * (full_thrust * actuators.throttle / spec.mass_kg) - btVector3(0, 0, kGravityMps2)) *
      dt_s;

  const btQuaternion turn = Swing(world_from_body, air, dt_s) *
                            btQuaternion(nose, btRadians(actuators.roll * roll_dps) * dt_s);
  const btVector3 position = motion.pose.getOrigin() + (motion.velocity + air + wind) * (dt_s / 2);
  motion = {btTransform((turn * motion.pose.getRotation()).normalized(), position), air + wind,
            btVector3(turn.x(), turn.y(), turn.z()) * (2 / dt_s)};

  AirData data = ReadAirData(motion, wind);
  data.load_g = actuators.load_g;
  return data;
}

}  // namespace sortie::arena
