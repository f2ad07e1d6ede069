#include "hosts/arena/craft.h"

#include <algorithm>
#include <cmath>

#include "hosts/arena/simple_airframe.h"

namespace sortie::arena {
namespace {

// How fast speed above the cap is lost, once boost is let go.
constexpr double kOverspeedDragMps2 = 10;

btVector3 Clamped(btVector3 v, const btVector3& low, const btVector3& high) {
  v.setMax(low);
  v.setMin(high);
  return v;
}

btVector3 Stick(const btVector3& wanted, bool on_off) {
  const btVector3 stick = Clamped(wanted, {-1, -1, -1}, {1, 1, 1});
  return on_off ? btVector3(std::round(stick.x()), std::round(stick.y()), std::round(stick.z()))
                : stick;
}

void Slew(const WeaponSpec& spec, const WeaponSpec::Turret& turret, const Aim& aim, double dt_s,
          WeaponState& state) {
  const double most_deg = turret.rate_dps * dt_s;
  const double wanted_deg = std::clamp(std::remainder(aim.yaw_deg - spec.yaw_deg, 360),
                                       -turret.yaw_arc_deg, turret.yaw_arc_deg);
  double turn_deg = wanted_deg - (state.yaw_deg - spec.yaw_deg);
  if (turret.yaw_arc_deg >= 180) turn_deg = std::remainder(turn_deg, 360);
  state.yaw_deg += std::clamp(turn_deg, -most_deg, most_deg);
  const double pitch_deg =
      std::clamp<double>(aim.pitch_deg, turret.min_pitch_deg, turret.max_pitch_deg);
  state.pitch_deg += std::clamp(pitch_deg - state.pitch_deg, -most_deg, most_deg);
}

}  // namespace

void Craft::TendWeapons(double dt_s) {
  for (size_t i = 0; i < weapons.size(); ++i) {
    const WeaponSpec& weapon = spec.weapons[i];
    WeaponState& state = weapons[i];
    state.reload_s = std::max(state.reload_s, 0.0) - dt_s;
    state.heat = std::max(0.0, state.heat - weapon.cooling_per_s * dt_s);
    state.overheated = state.overheated && state.heat > 0;
    if (weapon.turret && state.aim) Slew(weapon, *weapon.turret, *state.aim, dt_s, state);
  }
}

bool Craft::IsReady(size_t weapon, double within_s) const {
  const WeaponState& state = weapons[weapon];
  const std::optional<int>& rounds = spec.weapons[weapon].rounds;
  return health > 0 && state.reload_s <= within_s + 1e-9 && !state.overheated &&
         (!rounds || state.fired < *rounds);
}

bool Craft::Discharge(size_t weapon) {
  if (!IsReady(weapon)) return false;
  WeaponState& state = weapons[weapon];
  const double waited_s = spec.weapons[weapon].keeps_rate ? -state.reload_s : 0;
  state.reload_s = 1 / spec.weapons[weapon].rounds_per_s - waited_s;
  state.heat += spec.weapons[weapon].heat_per_round;
  state.overheated = state.heat >= 1;
  ++state.fired;
  return true;
}

void Craft::Fly(const btVector3& wind, double dt_s) {
  if (!spec.airframe) return;
  Motion motion{pose, velocity, spin};
  air = (spec.airframe->simple ? FlySimpleAirframe : FlyAirframe)(*spec.airframe, controls, health,
                                                                  wind, dt_s, actuators, motion);
  pose = motion.pose;
  velocity = motion.velocity;
  spin = motion.spin;
}

void Craft::Trim(double airspeed_mps, const btVector3& wind) {
  if (!spec.airframe) return;
  const AirframeSpec& frame = *spec.airframe;
  velocity = nose() * airspeed_mps + wind;
  const double density = AirDensity(position().z());
  actuators = {.throttle = std::min(1.0, frame.Drag(1, 0.6, airspeed_mps, density) /
                                             frame.Thrust(1, airspeed_mps, density))};
  air = ReadAirData({pose, velocity}, wind);
  if (frame.simple) {
    controls = {.bank_deg = static_cast<float>(air.bank_deg),
                .load_g = 1,
                .airspeed_mps = static_cast<float>(airspeed_mps)};
    return;
  }
  const double alpha_deg =
      std::min(frame.AlphaDegFor(1, air.indicated_airspeed_mps), frame.stall_alpha_deg);
  pose.setRotation(pose.getRotation() * btQuaternion({0, 1, 0}, -btRadians(alpha_deg)));
  air = ReadAirData({pose, velocity}, wind);
  actuators.pitch = frame.StickFor(alpha_deg);
  controls = {.pitch = static_cast<float>(actuators.pitch),
              .throttle = static_cast<float>(actuators.throttle)};
}

void Craft::Thrust(double dt_s) {
  const btVector3 one(1, 1, 1);
  const double follow = spec.lag_s > 0 ? 1 - std::exp(-dt_s / spec.lag_s) : 1;
  push +=
      (Stick({controls.throttle, -controls.strafe_right, controls.strafe_up}, spec.on_off) - push) *
      follow;
  twist += (Stick({controls.roll, -controls.pitch, -controls.yaw}, spec.on_off) - twist) * follow;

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
  if (spec.caps_speed && velocity.length() > allowed_mps)
    velocity *= allowed_mps / velocity.length();

  const btVector3 torque = (spec.planar ? btVector3(0, 0, 1) : one) * btRadians(spec.turn_dps2);
  const btVector3 wanted_spin = twist * spec.turn_dps * btRadians(1);
  const btVector3 spin_accel =
      spec.stick_commands_torque
          ? twist * torque
          : Clamped((wanted_spin - spin * world_from_body) / dt_s, -torque, torque);
  spin += world_from_body * spin_accel * dt_s;
}

}  // namespace sortie::arena
