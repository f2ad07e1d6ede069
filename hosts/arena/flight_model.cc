#include "hosts/arena/flight_model.h"

#include <BulletDynamics/Dynamics/btRigidBody.h>

#include <algorithm>
#include <cmath>

#include "hosts/arena/craft.h"

namespace sortie::arena {
namespace {

using Boost = FlightModel::Boost;
using Drive = FlightModel::Drive;

double ShareClosed(double dt_s, double time_constant_s) {
  return time_constant_s > 0 ? 1 - std::exp(-dt_s / time_constant_s) : 1;
}

void FollowStick(const btVector3& stick, const FlightModel::Curve& curve, const btVector3& lags_s,
                 double dt_s, btVector3& actuators) {
  for (int i = 0; i < 3; ++i)
    actuators[i] += (curve.Of(stick[i]) - actuators[i]) * ShareClosed(dt_s, lags_s[i]);
}

double ThrottleSpeed(const FlightModel& model, const Craft& craft) {
  const double top_mps = craft.controls.boost ? craft.spec.boost_mps : craft.spec.cruise_mps;
  const double throttle = craft.push.x();
  if (model.reverses) return throttle * top_mps;
  if (model.idle == FlightModel::Idle::kClamped)
    return std::max(throttle * top_mps, model.least_speed_mps);
  return std::lerp(
      model.least_speed_mps, top_mps,
      model.idle == FlightModel::Idle::kAtCentre ? std::max(throttle, 0.0) : (throttle + 1) / 2);
}

// The acceleration with which a speed goes to its set point.
double Ease(const FlightModel& model, double error_mps, double up_mps2, double down_mps2,
            double dt_s) {
  const double accel_mps2 = error_mps * ShareClosed(dt_s, model.ease_s) / dt_s;
  return model.thrust_limits_ease ? std::clamp(accel_mps2, -down_mps2, up_mps2) : accel_mps2;
}

btVector3 SetPointThrust(const FlightModel& model, const Craft& craft, double dt_s) {
  const ShipSpec& spec = craft.spec;
  btVector3 wanted = craft.push * spec.cruise_mps;
  wanted.setX(ThrottleSpeed(model, craft));
  const btVector3 error = wanted - craft.velocity * craft.pose.getBasis();
  const auto sideways = [&](double error_mps, double most_mps2) {
    return most_mps2 > 0 ? Ease(model, error_mps, most_mps2, most_mps2, dt_s) : 0;
  };
  return {Ease(model, error.x(), spec.ahead_mps2, spec.astern_mps2, dt_s),
          sideways(error.y(), spec.sideways_mps2), sideways(error.z(), spec.vertical_mps2)};
}

btVector3 EngineThrust(const FlightModel& model, const Craft& craft) {
  const ShipSpec& spec = craft.spec;
  const bool ahead = craft.push.x() > 0;
  btVector3 thrust = craft.push * btVector3(ahead ? spec.ahead_mps2 : spec.astern_mps2,
                                            spec.sideways_mps2, spec.vertical_mps2);
  if (craft.controls.boost && model.boost == Boost::kScalesThrust && ahead)
    thrust[0] *= model.boost_factor;
  if (craft.controls.boost && model.boost == Boost::kAfterburner)
    thrust[0] += (model.boost_factor - 1) * spec.ahead_mps2;
  return thrust;
}

btVector3 OnRails(const FlightModel& model, const Craft& craft, double dt_s) {
  const ShipSpec& spec = craft.spec;
  double speed_mps = craft.velocity.dot(craft.nose());
  if (spec.stick_commands_speed)
    return craft.nose() * (speed_mps + SetPointThrust(model, craft, dt_s).x() * dt_s);
  const double least_mps =
      model.reverses ? -spec.cruise_mps
                     : std::min(model.least_speed_mps, speed_mps + spec.ahead_mps2 * dt_s);
  const double most_mps = std::max(craft.controls.boost ? spec.boost_mps : spec.cruise_mps,
                                   speed_mps - spec.astern_mps2 * dt_s);
  speed_mps += EngineThrust(model, craft).x() * dt_s;
  return craft.nose() * std::clamp(speed_mps, least_mps, most_mps);
}

btVector3 Gripped(const FlightModel& model, const Craft& craft, double dt_s) {
  const btVector3& velocity = craft.velocity;
  if (model.grip_per_s == 0) return velocity;
  const double along_mps = velocity.dot(craft.nose());
  const btVector3 held =
      craft.nose() *
      (model.grip_keeps_speed ? std::copysign(velocity.length(), along_mps) : along_mps);
  return velocity.lerp(held, ShareClosed(dt_s, 1 / model.grip_per_s));
}

void Travel(const FlightModel& model, const Craft& craft, double dt_s, btRigidBody& body) {
  if (model.drive == Drive::kOnRails) return body.setLinearVelocity(OnRails(model, craft, dt_s));
  const ShipSpec& spec = craft.spec;
  btVector3 velocity = Gripped(model, craft, dt_s);
  const double speed_mps = velocity.length();
  const double limit_mps = std::max(craft.controls.boost ? spec.boost_mps : spec.cruise_mps,
                                    speed_mps - 2 * spec.ahead_mps2 * dt_s);
  if (spec.caps_speed && speed_mps > limit_mps) velocity *= limit_mps / speed_mps;
  body.setLinearVelocity(velocity);

  const btVector3 thrust = model.drive == Drive::kSetPoints ? SetPointThrust(model, craft, dt_s)
                                                            : EngineThrust(model, craft);
  const bool slippery = craft.controls.boost && model.boost == Boost::kCutsDrag;
  const double drag_per_m = model.square_drag_per_m / (slippery ? model.boost_factor : 1);
  body.applyCentralForce(model.mass_kg *
                         (craft.pose.getBasis() * thrust - velocity * (drag_per_m * speed_mps)));
  if (spec.falls) body.applyCentralForce({0, 0, -model.mass_kg * kGravityMps2});
}

void Steer(const FlightModel& model, const Craft& craft, double dt_s, btRigidBody& body) {
  const ShipSpec& spec = craft.spec;
  const btMatrix3x3& world_from_body = craft.pose.getBasis();
  const btVector3 most = btVector3(1, 1, 1) * btRadians(spec.turn_dps2);
  btVector3 accel = craft.twist * most;
  if (!spec.stick_commands_torque) {
    accel = (craft.twist * spec.turn_dps * btRadians(1) - craft.spin * world_from_body) *
            (ShareClosed(dt_s, model.turn_ease_s) / dt_s);
    accel.setMin(most);
    accel.setMax(-most);
  }
  body.applyTorque(world_from_body * (accel * body.getLocalInertia()));
}

}  // namespace

double FlightModel::Curve::Of(double stick) const {
  const double past = std::clamp((std::abs(stick) - dead_zone) / (1 - dead_zone), 0.0, 1.0);
  return std::copysign(std::lerp(std::pow(past, exponent), past * past * past, cubic_share), stick);
}

void ApplyFlightModel(const FlightModel& model, double dt_s, Craft& craft, btRigidBody& body) {
  const Controls& controls = craft.controls;
  FollowStick({controls.throttle, -controls.strafe_right, controls.strafe_up}, model.travel_curve,
              model.travel_lags_s, dt_s, craft.push);
  FollowStick({controls.roll, -controls.pitch, -controls.yaw}, model.turn_curve, model.turn_lags_s,
              dt_s, craft.twist);
  // Bullet takes the share that is lost in a second.
  body.setDamping(ShareClosed(model.linear_damping_per_s, 1),
                  ShareClosed(model.angular_damping_per_s, 1));
  body.setAngularVelocity(craft.spin);
  Travel(model, craft, dt_s, body);
  Steer(model, craft, dt_s, body);
}

}  // namespace sortie::arena
