#include "hosts/arena/craft.h"

#include <algorithm>
#include <cmath>

#include "hosts/arena/alpha_airframe.h"
#include "hosts/arena/simple_airframe.h"

namespace sortie::arena {
namespace {

// How fast speed above the cap is lost, once boost is let go.
constexpr double kOverspeedDragMps2 = 10;
constexpr double kIdleBurn = 0.1;  // Of the fuel that full throttle burns.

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

void Step(Craft& craft, const Wrench& wheels, const btVector3& wind, double dt_s) {
  Controls controls = craft.controls;
  if (const std::optional<double>& endurance_s = craft.spec.endurance_s) {
    const double burn = kIdleBurn + (1 - kIdleBurn) * craft.actuators.throttle;
    craft.fuel = std::max(0.0, craft.fuel - burn * dt_s / *endurance_s);
    if (craft.fuel == 0) controls.throttle = controls.airspeed_mps = 0;
    controls.boost = controls.boost && craft.fuel > 0;
  }
  const AirframeSpec& frame = *craft.spec.airframe;
  Motion motion{craft.pose, craft.velocity, craft.spin};
  craft.air =
      frame.simple
          ? FlySimpleAirframe(frame, controls, craft.health, wind, dt_s, craft.actuators, motion)
      : frame.alpha_stick
          ? FlyAlphaAirframe(frame, controls, craft.health, wind, dt_s, craft.actuators, motion)
          : FlyAirframe(frame, controls, craft.health, wind, dt_s, craft.actuators, motion, wheels);
  craft.pose = motion.pose;
  craft.velocity = motion.velocity;
  craft.spin = motion.spin;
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
  return health > 0 && state.reload_s <= within_s + 1e-9 && !state.overheated && !state.is_lost &&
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
  footing = {.airborne_s = footing.airborne_s + dt_s};
  Step(*this, {}, wind, dt_s);
}

std::optional<Happenings::Touchdown> Craft::FlyOver(const Ground& ground, const btVector3& wind,
                                                    double dt_s) {
  const bool castors =
      spec.airframe->systems.tail_wheel_lock && !controls.systems.tail_wheel_locked;
  const int steps = static_cast<int>(std::ceil(dt_s / kLongestGroundStepS));
  const double step_s = dt_s / steps;
  std::optional<Happenings::Touchdown> touchdown;
  for (int i = 0; i < steps; ++i) {
    const bool was_on_ground = footing.on_ground;
    const Wrench loads = WheelLoads(*spec.wheels, spec.airframe->mass_kg, actuators, castors,
                                    {pose, velocity, spin}, ground, step_s, footing);
    if (footing.on_ground && !was_on_ground && !touchdown) {
      touchdown = {id, position(), std::max(0.0, -velocity.dot(ground.normal)),
                   velocity.cross(ground.normal).length(), footing.airborne_s};
    }
    footing.airborne_s = footing.on_ground ? 0 : footing.airborne_s + step_s;
    Step(*this, loads, wind, step_s);
  }
  return touchdown;
}

void Craft::Stand(const Ground& ground, double heading_rad) {
  pose = spec.rotor ? btTransform(btQuaternion({0, 0, 1}, heading_rad),
                                  ground.point + btVector3(0, 0, spec.size_m.z() / 2))
                    : RestingPose(spec.wheels.value(), ground, heading_rad);
  velocity = spin = {0, 0, 0};
  controls = {.systems = {.brake_left = 1, .brake_right = 1}};
  actuators = {.systems = {.gear = 1}};
  footing = {.on_ground = true};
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
              .throttle = static_cast<float>(actuators.throttle),
              .systems = {.gear_up = frame.systems.retractable_gear}};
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
