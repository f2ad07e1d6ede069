#include "hosts/arena/rotorcraft.h"

#include <algorithm>

#include "hosts/arena/craft.h"

namespace sortie::arena {
namespace {

constexpr double kWeightMps2 = 9.81;
constexpr double kSmallestAcrossM = 0.3;
constexpr double kLargestAcrossM = 8;

// Of a multirotor's flight controller.
constexpr double kMixShare = 0.25;  // Of a motor's range, for a full stick.
constexpr double kFullTilt = 40 * SIMD_RADS_PER_DEG;
constexpr double kFullRateRps = 4;
constexpr double kFullYawRateRps = 2.5;
// A motor's torque over its thrust, as a share of its arm.
constexpr double kTorqueArm = 0.12;

double Towards(double value, double goal, double lag_s, double dt_s) {
  return value + (goal - value) * -std::expm1(-dt_s / lag_s);
}

btVector3 Within(btVector3 values, double most) {
  values.setMin({most, most, most});
  values.setMax({-most, -most, -most});
  return values;
}

// The share of its thrust that is left. Descending at between a half and one and a half of its
// downwash, with little airspeed, a rotor meets its own wake.
double WakeShare(const RotorSpec& spec, const btVector3& airflow, double dt_s, RotorState& state) {
  const double descent = -airflow.z() / spec.downwash_mps;
  const double across = std::hypot(airflow.x(), airflow.y()) / spec.downwash_mps;
  const double depth = std::max(1 - 2 * std::abs(descent - 1), 0.0) * std::max(1 - across, 0.0);
  if (depth > 0) state.in_wake_s += dt_s;
  return 1 - spec.wake_loss * depth;
}

// What the flight controller asks of the mixer, about the body's axes.
btVector3 Demand(const btVector3& power, double dt_s, Craft& craft) {
  const RotorSpec& spec = *craft.spec.rotor;
  const Controls& controls = craft.controls;
  btVector3 stick(spec.roll_sign * controls.roll, -controls.pitch, -controls.yaw);
  if (spec.stick == RotorSpec::Stick::kTorque) return stick;
  // It is tuned to its motors.
  const double per_s = 0.4 / (spec.lag_s + 0.01);
  btVector3 wanted = stick * btVector3(kFullRateRps, kFullRateRps, kFullYawRateRps);
  if (spec.stick == RotorSpec::Stick::kTilt) {
    const btVector3 zenith = craft.pose.getBasis().getRow(2);
    wanted.setX((stick.x() * kFullTilt - std::atan2(zenith.y(), zenith.z())) * per_s / 2.5);
    wanted.setY((stick.y() * kFullTilt - std::asin(std::clamp(-zenith.x(), -1.0, 1.0))) * per_s /
                2.5);
  }
  stick = (wanted - craft.spin * craft.pose.getBasis()) * per_s / power;
  btVector3& integral = craft.rotor.integral;
  if (!craft.footing.on_ground) integral = Within(integral + stick * (per_s * dt_s / 8), 0.3);
  return Within(stick + integral, 1);
}

// These two give the push along the body's axes, and the acceleration about them.
std::pair<btVector3, btVector3> FourMotors(const btVector3& airflow, const btVector3& per_inertia,
                                           double dt_s, Craft& craft) {
  // Ahead, to the left, and which way each turns.
  static const std::array<btVector3, 4> kCorners = {
      {{1, 1, 1}, {1, -1, -1}, {-1, -1, 1}, {-1, 1, -1}}};
  const RotorSpec& spec = *craft.spec.rotor;
  const double arm_m = craft.spec.size_m.x() / 4;
  const double most_mps2 = spec.thrust_to_weight * kWeightMps2;
  const double hover = std::pow(1 / spec.thrust_to_weight, 1 / spec.thrust_power);
  const btVector3 lever = btVector3(1, 1, kTorqueArm) * arm_m * per_inertia;
  const btVector3 demand =
      Demand(lever * (kMixShare * kWeightMps2 * spec.thrust_power / hover), dt_s, craft);
  const double wake = WakeShare(spec, airflow, dt_s, craft.rotor);
  btVector3 push(0, 0, 0);
  btVector3 twist(0, 0, 0);
  for (size_t i = 0; i < kCorners.size(); ++i) {
    const btVector3 corner = kCorners[i] - spec.balance;
    const btVector3 mix(kCorners[i].y(), -kCorners[i].x(), kCorners[i].z());
    // On the ground at idle, its motors stop.
    const double goal =
        craft.controls.throttle > 0 ? craft.controls.throttle + kMixShare * demand.dot(mix) : 0;
    double& speed = craft.rotor.drives[i];
    speed = Towards(speed, std::clamp(goal, 0.0, 1.0), spec.lag_s, dt_s);
    const double thrust = wake * most_mps2 / 4 * std::pow(speed, spec.thrust_power);
    push += btVector3(0, 0, thrust);
    twist += btVector3(corner.y(), -corner.x(), corner.z()) * lever * thrust;
  }
  return {push, twist};
}

std::pair<btVector3, btVector3> MainAndTail(const btVector3& airflow, double dt_s, Craft& craft) {
  constexpr double kFullFlap = 0.14;
  const RotorSpec& spec = *craft.spec.rotor;
  const Controls& controls = craft.controls;
  const btVector3 spin = craft.spin * craft.pose.getBasis();
  const double airspeed_mps = std::hypot(airflow.x(), airflow.y());
  auto& [collective, roll_flap, pitch_flap, tail] = craft.rotor.drives;
  collective = Towards(collective, std::clamp<double>(controls.throttle, 0, 1), spec.lag_s, dt_s);
  // The disc trails the body's turning, blows back from the airflow, and answers a little askew.
  roll_flap = Towards(
      roll_flap,
      kFullFlap * (controls.roll + 0.12 * controls.pitch) - 0.07 * spin.x() + 0.0012 * airflow.y(),
      spec.lag_s, dt_s);
  pitch_flap = Towards(
      pitch_flap,
      kFullFlap * (0.12 * controls.roll - controls.pitch) - 0.07 * spin.y() - 0.0012 * airflow.x(),
      spec.lag_s, dt_s);
  tail = Towards(tail, -controls.yaw, spec.lag_s / 2, dt_s);
  // A rotor lifts better with some airspeed, and worse in a climb.
  const double thrust = std::max(collective * spec.thrust_to_weight * kWeightMps2 *
                                         (1 + 0.15 * std::min(airspeed_mps / 20, 1.0)) -
                                     0.5 * airflow.z() * std::min(4 * collective, 1.0),
                                 0.0) *
                        WakeShare(spec, airflow, dt_s, craft.rotor);
  const double tail_push = 2.2 * tail;
  const btVector3 twist(thrust * (2.6 * roll_flap - 0.1 * spec.balance.y()) + 0.1 * tail_push,
                        thrust * (1.2 * pitch_flap + 0.1 * spec.balance.x()) -
                            0.015 * airspeed_mps * spin.y() - 0.0004 * airflow.x() * airflow.z(),
                        tail_push - 1.1 * collective + 0.001 * airspeed_mps * airflow.y() -
                            (0.5 + 0.02 * airspeed_mps) * spin.z());
  return {{thrust * pitch_flap, -thrust * roll_flap - 0.5 * tail_push, thrust}, twist};
}

void CountReversals(double dt_s, Craft& craft) {
  constexpr double kSettlesS = 5;
  RotorState& state = craft.rotor;
  state.aloft_s += craft.footing.on_ground ? 0 : dt_s;
  if (craft.footing.on_ground || state.aloft_s < kSettlesS) return;
  state.counted_s += dt_s;
  const Controls& controls = craft.controls;
  const std::array positions = {controls.throttle, controls.roll, controls.pitch, controls.yaw};
  for (size_t i = 0; i < positions.size(); ++i)
    state.reversals[i] += state.strokes[i].Reverses(positions[i]) ? 1 : 0;
}

}  // namespace

double RotorState::reversals_per_s() const {
  return std::ranges::max(reversals) / std::max(counted_s, 1.0);
}

ShipSpec Multirotor(double across_m) {
  const double cruise_mps = 16 * std::pow(across_m, 0.12);
  return {.size_m = {across_m, across_m, across_m / 4},
          .cruise_mps = cruise_mps,
          .disc = true,
          .rotor = RotorSpec{.mass_kg = 4 * std::pow(across_m, 2.5),
                             .lag_s = 0.05 * std::pow(across_m, 0.4),
                             .drag_per_m = 2 / (cruise_mps * cruise_mps),
                             .downwash_mps = 5.5 * std::pow(across_m, 0.2)}};
}

ShipSpec Helicopter() {
  ShipSpec ship{.size_m = {13, 11, 3.6},
                .cruise_mps = 45,
                .rotor = RotorSpec{.is_helicopter = true,
                                   .mass_kg = 4000,
                                   .thrust_to_weight = 1.7,
                                   .lag_s = 0.12,
                                   .drag_per_s = 0.01,
                                   .drag_per_m = 0.0006,
                                   .downwash_mps = 11}};
  ship.weapons[0].round_mps = 800;
  ship.weapons[0].range_m = 700;
  return ship;
}

ShipSpec DrawRotorcraft(const ShipSpec& ship, Dice& dice) {
  ShipSpec drawn = ship;
  if (!ship.rotor->is_helicopter) {
    drawn = Multirotor(kSmallestAcrossM *
                       std::pow(kLargestAcrossM / kSmallestAcrossM, dice.Between(0, 1)));
    drawn.weapons = ship.weapons;
    drawn.extra_sheet = ship.extra_sheet;
  }
  RotorSpec& rotor = *drawn.rotor;
  rotor.mass_kg *= dice.Between(0.6, 1.6);
  rotor.thrust_to_weight = rotor.is_helicopter ? dice.Between(1.4, 2) : dice.Between(1.6, 4);
  rotor.lag_s *= dice.Between(0.6, 1.5);
  rotor.thrust_power = dice.Between(1, 2);
  rotor.drag_per_s *= dice.Between(0.3, 1.5);
  rotor.drag_per_m *= dice.Between(0.5, 1.3);
  rotor.balance = btVector3(dice.Between(-1, 1), dice.Between(-1, 1), 0) * 0.05;
  rotor.stick = static_cast<RotorSpec::Stick>(dice.Below(3));
  return drawn;
}

void SpinUp(Craft& craft) {
  const RotorSpec& spec = *craft.spec.rotor;
  const double hover = std::min(
      std::pow(1 / spec.thrust_to_weight, spec.is_helicopter ? 1 : 1 / spec.thrust_power), 1.0);
  craft.rotor.drives.fill(spec.is_helicopter ? 0 : hover);
  craft.rotor.drives[0] = hover;
  craft.controls.throttle = static_cast<float>(hover);
}

void ApplyRotors(const btVector3& wind, double dt_s, Craft& craft) {
  const RotorSpec& spec = *craft.spec.rotor;
  const btMatrix3x3& axes = craft.pose.getBasis();
  const btVector3 airflow = (craft.velocity - wind) * axes;
  CountReversals(dt_s, craft);
  // Its mass is mostly in its middle.
  const btVector3 per_inertia = btVector3(1, 1, 0.6) * (45 / std::pow(craft.spec.size_m.x(), 2));
  const auto [push, twist] = spec.is_helicopter ? MainAndTail(airflow, dt_s, craft)
                                                : FourMotors(airflow, per_inertia, dt_s, craft);
  const btVector3 drag = airflow * -(spec.drag_per_s + spec.drag_per_m * airflow.length());
  craft.velocity += (axes * (push + drag) - btVector3(0, 0, kWeightMps2)) * dt_s;
  craft.spin += axes * twist * dt_s;
}

}  // namespace sortie::arena
