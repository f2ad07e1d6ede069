#include "hosts/arena/craft.h"

#include <algorithm>
#include <cmath>

namespace sortie::arena {
namespace {

constexpr double kGravityMps2 = 9.81;
// How fast speed above the cap is lost, once boost is let go.
constexpr double kOverspeedDragMps2 = 10;

btVector3 Clamped(btVector3 v, const btVector3& low, const btVector3& high) {
  v.setMax(low);
  v.setMin(high);
  return v;
}

}  // namespace

void Craft::Thrust(double dt_s) {
  const btVector3 one(1, 1, 1);
  const double follow = spec.lag_s > 0 ? 1 - std::exp(-dt_s / spec.lag_s) : 1;
  push +=
      (Clamped({controls.throttle, -controls.strafe_right, controls.strafe_up}, -one, one) - push) *
      follow;
  twist += (Clamped({controls.roll, -controls.pitch, -controls.yaw}, -one, one) - twist) * follow;

  const btMatrix3x3& world_from_body = pose.getBasis();
  const btVector3 most(spec.ahead_mps2, spec.sideways_mps2, spec.vertical_mps2);
  const btVector3 least(-spec.astern_mps2, -spec.sideways_mps2, -spec.vertical_mps2);
  const double cap_mps = controls.boost ? spec.boost_mps : spec.cruise_mps;
  const double speed_before_mps = velocity.length();
  if (spec.falls) velocity.setZ(velocity.z() - kGravityMps2 * dt_s);
  btVector3 accel =
      push * btVector3(push.x() > 0 ? spec.ahead_mps2 : spec.astern_mps2, most.y(), most.z());
  if (spec.stick_commands_speed) {
    const btVector3 wanted = push * btVector3(cap_mps, spec.cruise_mps, spec.cruise_mps);
    accel = Clamped((wanted - velocity * world_from_body) / dt_s, least, most);
  }
  velocity += (world_from_body * accel - velocity * spec.drag_per_s) * dt_s;
  const double allowed_mps = std::max(cap_mps, speed_before_mps - kOverspeedDragMps2 * dt_s);
  if (velocity.length() > allowed_mps) velocity *= allowed_mps / velocity.length();

  const btVector3 torque = one * btRadians(spec.turn_dps2);
  const btVector3 wanted_spin = twist * spec.turn_dps * btRadians(1);
  const btVector3 spin_accel =
      spec.stick_commands_torque
          ? twist * torque
          : Clamped((wanted_spin - spin * world_from_body) / dt_s, -torque, torque);
  spin += world_from_body * spin_accel * dt_s;
}

}  // namespace sortie::arena
