#include "hosts/arena/undercarriage.h"

#include <algorithm>
#include <cmath>

namespace sortie::arena {
namespace {

constexpr double kLockedDownFrom = 0.9;  // Of the gear's travel.
constexpr double kSkidDeg = 13;
constexpr double kSkidFriction = 0.4;
constexpr double kHalfSteeringMps = 12;
// A tyre slides once it is pulled this far.
constexpr double kGiveAlongM = 0.02;
constexpr double kGiveAcrossM = 0.04;
constexpr double kTyreDampingPerMps = 2.5;

struct Wheel {
  btVector3 at_rest;  // Where it touches, with its spring extended.
  double weight_share;
  // It has all its side grip at this slip. The wheels behind need less than those in front, which
  // keeps the aircraft straight for as long as they grip.
  double full_grip_deg = 7.5;
  double steer_rad = 0;  // Anticlockwise.
  double brake_n = 0;
  double drag = 0;       // Friction coefficient along its way, without the brake.
  bool swivels = false;  // That same friction is all that holds it sideways.
};

btQuaternion RestingTilt(const UndercarriageSpec& spec) {
  return {btVector3(0, 1, 0), -btRadians(spec.resting_pitch_deg)};
}

std::array<Wheel, 4> Wheels(const UndercarriageSpec& spec, double weight_n,
                            const Actuators& actuators, bool castors, double speed_mps) {
  const double third_share = spec.mains_ahead_m / (spec.mains_ahead_m - spec.third_ahead_m);
  const double down_m = -spec.height_m - spec.sag_m;
  const auto main = [&](double left_m, double brake) {
    return Wheel{.at_rest = {spec.mains_ahead_m, left_m, down_m},
                 .weight_share = (1 - third_share) / 2,
                 .brake_n = brake * spec.braking * weight_n / 2,
                 .drag = spec.rolling};
  };
  const double steer_rad = btRadians(spec.steering_deg) * actuators.yaw;
  const bool tail = spec.tail_wheel();
  const double skid_up_m = (spec.mains_ahead_m - spec.skid_ahead_m) *
                           std::tan(btRadians(kSkidDeg - spec.resting_pitch_deg));
  return {main(spec.half_track_m, actuators.systems.brake_left),
          main(-spec.half_track_m, actuators.systems.brake_right),
          Wheel{.at_rest = {spec.third_ahead_m, 0, down_m},
                .weight_share = third_share,
                .full_grip_deg = tail ? 6.0 : 11.0,
                .steer_rad =
                    tail ? steer_rad : -steer_rad / (1 + std::pow(speed_mps / kHalfSteeringMps, 2)),
                .drag = spec.rolling,
                .swivels = tail && castors},
          Wheel{.at_rest = {spec.skid_ahead_m, 0, skid_up_m - spec.height_m},
                .weight_share = tail ? 0 : 0.3,
                .drag = kSkidFriction,
                .swivels = true}};
}

double Share(double value) { return std::clamp(value, -1.0, 1.0); }

// In the wheel's own axes, in which it moves at `slide`.
btVector3 Friction(const Wheel& wheel, double grip, double load_n, const btVector3& slide,
                   double dt_s, Footing::Tyre& tyre) {
  const double rolling_mps = std::abs(slide.x());
  // Rolling lets a tyre back into shape, so that at speed its force follows the angle of slip.
  const double relaxed = rolling_mps * dt_s * btRadians(wheel.full_grip_deg) / kGiveAcrossM;
  tyre.along = Share(tyre.along + slide.x() * dt_s / kGiveAlongM);
  tyre.across = Share((tyre.across + slide.y() * dt_s / kGiveAcrossM) / (1 + relaxed));
  const btVector3 force(
      -Share(tyre.along + kTyreDampingPerMps * slide.x()) * (wheel.drag * load_n + wheel.brake_n),
      -Share(tyre.across + kTyreDampingPerMps * slide.y() * std::exp(-rolling_mps)) *
          (wheel.swivels ? wheel.drag : grip) * load_n,
      0);
  const double most_n = grip * load_n;
  return force.length() > most_n ? force * (most_n / force.length()) : force;
}

}  // namespace

UndercarriageSpec UndercarriageSpec::TailWheel() {
  return {.height_m = 1.9,
          .resting_pitch_deg = 10.5,
          .mains_ahead_m = 0.86,
          .third_ahead_m = -4.8,
          .steering_deg = 6};
}

Wrench WheelLoads(const UndercarriageSpec& spec, double mass_kg, const Actuators& actuators,
                  bool castors, const Motion& motion, const Ground& ground, double dt_s,
                  Footing& footing) {
  const btMatrix3x3& world_from_body = motion.pose.getBasis();
  const btMatrix3x3 world_from_rest = world_from_body * btMatrix3x3(RestingTilt(spec).inverse());
  const btVector3& up = ground.normal;
  const btVector3 ahead = world_from_body.getColumn(1).cross(up).safeNormalize();
  const double weight_n = mass_kg * kGravityMps2;
  const double damping_s = 2 * spec.damping_ratio * std::sqrt(spec.sag_m / kGravityMps2);
  const auto wheels = Wheels(spec, weight_n, actuators, castors, motion.velocity.length());
  Wrench loads;
  footing.on_ground = false;
  for (size_t i = 0; i < wheels.size(); ++i) {
    const Wheel& wheel = wheels[i];
    btVector3 arm = world_from_rest * wheel.at_rest;
    const double pressed_m = (ground.point - motion.pose.getOrigin() - arm).dot(up);
    if (pressed_m <= 0 || wheel.weight_share == 0 || actuators.systems.gear < kLockedDownFrom) {
      footing.tyres[i] = {};
      continue;
    }
    footing.on_ground = true;
    arm += up * pressed_m;
    const btVector3 velocity = motion.velocity + motion.spin.cross(arm);
    // The tyre flattens before the damper takes hold.
    const double damped_m =
        -velocity.dot(up) * damping_s * std::min(1.0, 2 * pressed_m / spec.sag_m);
    const double load_n =
        weight_n * wheel.weight_share * std::max(0.0, pressed_m + damped_m) / spec.sag_m;
    const btVector3 along = ahead.rotate(up, wheel.steer_rad);
    const btVector3 across = up.cross(along);
    const btVector3 friction =
        Friction(wheel, spec.grip, load_n, {velocity.dot(along), velocity.dot(across), 0}, dt_s,
                 footing.tyres[i]);
    const btVector3 force = up * load_n + along * friction.x() + across * friction.y();
    loads.force += force * world_from_body;
    loads.torque += arm.cross(force) * world_from_body;
  }
  return loads;
}

btTransform RestingPose(const UndercarriageSpec& spec, const Ground& ground, double heading_rad) {
  return btTransform(shortestArcQuat({0, 0, 1}, ground.normal) *
                         btQuaternion({0, 0, 1}, heading_rad) * RestingTilt(spec),
                     ground.point + ground.normal * spec.height_m);
}

}  // namespace sortie::arena
