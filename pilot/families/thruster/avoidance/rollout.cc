#include "pilot/families/thruster/avoidance/rollout.h"

namespace sortie::pilot::thruster {
namespace {

struct RolloutTuning {
  // The stop is planned with this share of the thrust. At 1, any error of the model ends in the
  // wall; less makes the ship slower among walls.
  float stopping_thrust_share = 0.9F;
  // Rollouts are taken to reach as far as a stop on this share of the weakest thrust. More misses
  // walls; less costs CPU.
  float extent_thrust_share = 0.85F;
  // Their middle lies ahead by up to this share of that, once the speed is this many times what the
  // hold can change. Above a half, it may leave out the walls beside the ship.
  float extent_ahead_share = 0.45F;
  float extent_ahead_gains = 3;
  // A craft whose brakes are over this many times its side thrusters allows for up to this much
  // unforeseen yaw. More makes it cautious; less overrates its braking.
  float weak_side_ratio = 2;
  float yaw_error_rad = 0.4F;

  // A step is the time to reach cruise speed sideways, or this many times that to move aside by its
  // radius if that is less, divided into this many and kept within these limits. Longer steps hold
  // a candidate further, so fewer fit in a tight place; shorter ones see little but the stop.
  float aside_times = 3;
  float steps_to_cruise = 14;
  float shortest_step_s = 0.1F;
  float longest_step_s = 1.5F;
  // Nor is it less than this share of the time between decisions. Under a third, the hold ends
  // before the next one.
  float least_decision_share = 0.5F;
  // Of a turn, in each step. Fewer save CPU, and misjudge where the hull points.
  int turn_substeps = 2;

  // A first-order lag over one long step, in shares of the lag: how slowly the velocity catches up,
  // and how far it trails under steady thrust. Wrong either way, the ship strays from its rollout.
  float catch_up_lags = 0.6F;
  float trailing_lags = 0.8F;
  // The stop is swept in two legs, split at this share of its length, at these shares of the speed.
  // Higher speeds ask for more room round the stop.
  float stop_split_share = 0.4F;
  float early_stop_speed_share = 0.9F;
  float late_stop_speed_share = 0.5F;
};
constexpr RolloutTuning kRollout;

Agility::Stop PlanStop(const Agility& agility, const Vec3& velocity, const Mat3& world_from_body) {
  const float speed_mps = velocity.norm();
  const Vec3 direction = UnitOr(velocity, Vec3::UnitX());
  const float share = kRollout.stopping_thrust_share * agility.Trust(speed_mps);
  if (agility.must_turn()) {
    const Agility::Stop stop = agility.StopByTurning(direction, world_from_body.col(0));
    return {stop.turn_s, share * stop.decel_mps2};
  }
  // With weak side thrusters, a few degrees more yaw than was foreseen would cost much of the
  // braking, so such a craft allows for them.
  const float decel_mps2 = agility.AccelerationAlong(-direction, world_from_body);
  const float yaw_margin =
      kRollout.yaw_error_rad *
      std::max(0.0F, 1 - kRollout.weak_side_ratio * agility.cornering_mps2 / agility.braking_mps2);
  const float thrust_mps2 = decel_mps2 / (1 + yaw_margin * decel_mps2 / agility.cornering_mps2);
  // Drag at half the speed stops it about as soon as it really does.
  const Envelope::Brakes& brakes = agility.brakes;
  if (brakes.thrust_mps2 < agility.reverse_accel.x())
    return {0, share * std::min(thrust_mps2, brakes.At(speed_mps / 2) + 1e-3F)};
  const Vec3 drag_per_s = agility.drive.linear_drag + agility.drive.square_drag * (speed_mps / 2);
  return {0, share * (thrust_mps2 +
                      drag_per_s.head(agility.planar ? 2 : 3).minCoeff() * speed_mps / 2)};
}

}  // namespace

float RolloutStep(const Situation& situation) {
  // A fast ship is held no longer than it takes to step aside by its own size.
  const float cornering_mps2 = situation.agility.cornering_mps2;
  const float to_cruise_s =
      std::min(situation.vehicle().cruise_mps / cornering_mps2,
               kRollout.aside_times * std::sqrt(2 * situation.vehicle().radius_m / cornering_mps2));
  const float shortest_s =
      kRollout.least_decision_share * (situation.think_interval_s() + situation.clock.usual_dt_s);
  return std::max(std::clamp(to_cruise_s / kRollout.steps_to_cruise, kRollout.shortest_step_s,
                             kRollout.longest_step_s),
                  shortest_s);
}

RolloutExtent ExtentOfRollouts(const Situation& situation, float max_speed_mps, float step_s) {
  const Agility& agility = situation.agility;
  const float now_mps = situation.forecast.settled_velocity.norm();
  const float held_s = kHeldSteps * step_s + agility.travel_lag_s;
  const float boost_mps2 = max_speed_mps > agility.cruise_mps ? agility.boost_accel_mps2 : 0;
  const float gain_mps =
      (agility.accel.cwiseMax(agility.reverse_accel).maxCoeff() + boost_mps2) * held_s;
  const float speed_mps = std::min(now_mps + gain_mps, std::max(max_speed_mps, now_mps));
  const float thrust_mps2 = agility.must_turn()
                                ? std::min(agility.braking_mps2, agility.accel.x())
                                : agility.accel.cwiseMin(agility.reverse_accel).minCoeff();
  const float unaided_mps2 =
      std::min(thrust_mps2 + agility.drive.linear_drag.x() * speed_mps / 2,
               agility.must_turn() ? kFar : agility.brakes.At(speed_mps / 2) + 1e-3F);
  const float weakest_mps2 = kRollout.extent_thrust_share * agility.Trust(speed_mps) *
                             std::max(unaided_mps2 - agility.push_world.norm(), unaided_mps2 / 5);
  const float turn_s = agility.must_turn() ? agility.TurnTime(kPi) : 0;
  const float length_m = speed_mps * (held_s + turn_s) + Square(speed_mps) / (2 * weakest_mps2);
  // The faster the ship, the more surely its paths lie ahead of it.
  const float ahead_m = kRollout.extent_ahead_share * length_m *
                        std::min(1.0F, now_mps / (kRollout.extent_ahead_gains * gain_mps));
  return {length_m, ahead_m, speed_mps};
}

TurnRollout RollTurn(const Situation& situation, const Vec3& velocity, const Attitude& wanted,
                     float step_s) {
  const Vehicle& vehicle = situation.vehicle();
  const float dt_s = step_s / kRollout.turn_substeps;
  const Agility& agility = situation.agility;
  Attitude aim = wanted;
  Quat attitude = situation.motion().world_from_body;
  Vec3 spin = situation.motion().spin_body;

  TurnRollout turn;
  turn.attitudes[0] = attitude;
  if (const auto facing = agility.FacingToPush(velocity, situation.forecast.settled_velocity,
                                               wanted, Nose(attitude)))
    aim = {.facing = *facing, .up = wanted.up};
  turn.facing = aim.facing;
  for (int step = 0; step < kHeldSteps; ++step) {
    for (int substep = 0; substep < kRollout.turn_substeps; ++substep) {
      agility.TurnTo(aim, dt_s, attitude, spin);
      aim.facing = (aim.facing + aim.facing_spin.cross(aim.facing) * dt_s).normalized();
    }
    turn.attitudes[step + 1] = attitude;
    turn.hulls[step] = HullBox::Turning(vehicle, turn.attitudes[step], attitude);
  }
  const Vec3 run_on_s =
      spin.cwiseAbs().cwiseQuotient(2 * agility.spin_accel).array() + agility.turn_lead_s;
  const Quat at_rest = Rotated(attitude, spin.cwiseProduct(run_on_s));
  turn.hulls[kHeldSteps] = HullBox::Turning(vehicle, attitude, at_rest);
  turn.hulls[kHeldSteps + 1] = HullBox::AtRest(vehicle, at_rest);
  for (HullBox& hull : turn.hulls)
    hull.half_size.z() += hull.is_ball ? 0 : agility.lean * hull.half_size.head<2>().maxCoeff();
  // Its stop begins with a turn.
  if (agility.must_turn())
    turn.hulls[kHeldSteps] = turn.hulls[kHeldSteps + 1] = HullBox::Tumbling(vehicle, attitude);
  return turn;
}

PathRollout RollPath(const Situation& situation, const Vec3& velocity, const TurnRollout& turn,
                     float step_s, int held_steps, const Vec3& rest) {
  const Agility& agility = situation.agility;
  const float lag_s = agility.travel_lag_s;
  const float catch_up = step_s / (step_s + kRollout.catch_up_lags * lag_s);
  Vec3 actual = situation.motion().velocity;
  Vec3 settled = situation.forecast.settled_velocity;

  PathRollout path;
  path.points[0] = Vec3::Zero();
  path.settled_velocities[0] = settled;
  path.times_s[0] = 0;
  path.rest_velocity = rest;
  for (int step = 0; step < kHeldSteps; ++step) {
    if (agility.carry > 0) {
      const Quat turned = turn.attitudes[step + 1] * turn.attitudes[step].conjugate();
      settled += agility.carry * (turned * settled - settled);
    }
    const Vec3 accel =
        agility.AccelerationTo(step < held_steps ? velocity : rest, settled,
                               turn.hulls[step].world_from_body, step_s, turn.facing);
    const Vec3 mean = settled + accel * (step_s / 2);
    settled += accel * step_s;
    const Vec3 next =
        actual + (settled - accel * lag_s * kRollout.trailing_lags - actual) * catch_up;
    // The settled velocity carries the point that lies one lag ahead of the ship.
    path.points[step + 1] = path.points[step] + mean * step_s - (next - actual) * lag_s;
    path.settled_velocities[step + 1] = settled;
    path.speeds_mps[step] = (mean - rest).norm();
    path.times_s[step + 1] = path.times_s[step] + step_s;
    actual = next;
  }

  settled -= rest;
  const float speed_mps = settled.norm();
  const Vec3 direction = UnitOr(settled, Vec3::UnitX());
  const auto [turn_s, decel_mps2] = PlanStop(agility, settled, turn.hulls.back().world_from_body);
  const float easing_mps = decel_mps2 * agility.travel_response_s;  // Below this it brakes gently.
  const float stop_m =
      speed_mps * turn_s + (speed_mps < easing_mps
                                ? speed_mps * agility.travel_response_s
                                : (Square(speed_mps) + Square(easing_mps)) / (2 * decel_mps2));
  const Vec3 braking_from = path.points[kHeldSteps] + actual * lag_s;
  const float stop_s = turn_s + speed_mps / decel_mps2 + agility.travel_response_s;
  const float split_s = stop_s * (1 - std::sqrt(1 - kRollout.stop_split_share));
  path.points[kHeldSteps + 1] =
      braking_from + direction * (stop_m * kRollout.stop_split_share) + rest * split_s;
  path.points[kHeldSteps + 2] = braking_from + direction * stop_m + rest * stop_s;
  path.times_s[kHeldSteps + 1] = path.times_s[kHeldSteps] + lag_s + split_s;
  path.times_s[kHeldSteps + 2] = path.times_s[kHeldSteps] + lag_s + stop_s;
  path.speeds_mps[kHeldSteps] = kRollout.early_stop_speed_share * speed_mps;
  path.speeds_mps[kHeldSteps + 1] = kRollout.late_stop_speed_share * speed_mps;
  return path;
}

}  // namespace sortie::pilot::thruster
