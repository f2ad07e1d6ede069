#include "pilot/families/thruster/control/pointing.h"

namespace sortie::pilot::thruster {
namespace {

struct PointingTuning {
  // Drift is taken off with a time constant of this many of the nose's own. Less swings the nose
  // past the course and back; more slides wide.
  float course_responses = 2;
  // The pull of the nose along the course is at least these shares of its speed and of cruise
  // speed, against the drift. Less stands it across its path, and turns it after every ripple.
  float least_pull_share = 0.25F;
  float least_pull_cruise_share = 0.08F;
  // With less grip than this it can turn round and burn, and does so above this share of cruise
  // speed if that is quicker than its brakes. Once round, it goes on for this share of that time.
  float burns_below_grip_per_s = 0.3F;
  float burns_above_share = 0.03F;
  float burning_share = 0.3F;
  float turning_round_share = 1.3F;  // Of that time, before it turns.
  // The lead is the way flown in this many of its lags, and at least this share of its turn radius.
  // More cuts corners; less swings wide and weaves.
  float lead_lags = 1.5F;
  float lead_turn_radii = 0.8F;
};
constexpr PointingTuning kPointing;

float NoseLag(const Agility& agility) { return agility.turn_response_s + agility.turn_lead_s; }

float DriftDecay(const Agility& agility, float speed_mps) {
  return agility.grip_per_s + agility.drive.linear_drag.x() +
         agility.drive.square_drag.x() * speed_mps;
}

}  // namespace

Move MoveAlong(const Agility& agility, const Vec3& course, float speed_mps, const Vec3& velocity,
               const Vec3& nose, const Vec3& up) {
  Move move{course * speed_mps, {.facing = course, .up = up, .backs = speed_mps < 0}};
  const float now_mps = velocity.norm();
  const float time_s = kPointing.course_responses * NoseLag(agility);
  const float decays = DriftDecay(agility, now_mps) * time_s;
  if (speed_mps < 0 || decays >= 1) return move;

  const float along_mps = velocity.dot(course);
  const float excess_mps = now_mps - speed_mps;
  if (agility.can_stop() && agility.grip_per_s < kPointing.burns_below_grip_per_s &&
      excess_mps > kPointing.burns_above_share * agility.cruise_mps &&
      excess_mps >
          agility.brakes.At(now_mps) * kPi / agility.turn_rate() *
              (nose.dot(velocity) < 0 ? kPointing.burning_share : kPointing.turning_round_share)) {
    move.attitude.facing = (move.velocity - velocity).normalized();
    move.attitude.backs = true;
    return move;
  }
  const float pull_mps = std::max(speed_mps - along_mps + decays * now_mps,
                                  kPointing.least_pull_share * now_mps +
                                      kPointing.least_pull_cruise_share * agility.cruise_mps);
  const Vec3 drift = Across(velocity * (1 - decays), course) +
                     (agility.strafes ? Vec3::Zero() : Across(agility.push_world * time_s, course));
  move.attitude.facing = (course * pull_mps - drift).normalized();
  return move;
}

Vec3 AccelerationFor(const Agility& agility, const Move& move, const Vec3& velocity_body,
                     const Mat3& world_from_body, float step_s) {
  Vec3 wanted = world_from_body.transpose() * move.velocity;
  if (!move.attitude.backs) wanted.x() = std::max(wanted.x(), 0.0F);
  const bool boosts = wanted.x() > kBoostAbove * agility.cruise_mps;
  const auto [low, high] = agility.Bounds(
      velocity_body, world_from_body.transpose() * agility.push_world, boosts, step_s);
  return ((wanted - velocity_body) / std::max(agility.travel_response_s, step_s))
      .cwiseMax(low)
      .cwiseMin(high);
}

float PursuitLead(const Agility& agility, float speed_mps) {
  const float trail_s = std::min(1 / (DriftDecay(agility, speed_mps) + 1e-3F),
                                 kPointing.course_responses * NoseLag(agility));
  return std::max(kPointing.lead_lags * (NoseLag(agility) + trail_s) * speed_mps,
                  kPointing.lead_turn_radii * speed_mps / agility.turn_rate());
}

Glide::Glide(const Forecast& forecast, const Agility& agility)
    : attitude(forecast.motion.world_from_body),
      velocity(forecast.settled_velocity),
      spin_body(forecast.motion.spin_body),
      committed_s(agility.turn_lag_s),
      world_from_body(attitude.toRotationMatrix()) {}

void Glide::Turn(const Agility& agility, const Attitude& wanted, float dt_s) {
  const Quat before = attitude;
  const float late_s = std::min(committed_s, dt_s);
  if (late_s > 0) {
    const Vec3 gained = agility.spin_run_on * (late_s / agility.turn_lag_s);
    attitude = Rotated(attitude, (spin_body + gained / 2) * late_s);
    spin_body += gained;
    committed_s -= late_s;
  }
  if (late_s < dt_s) agility.TurnTo(wanted, dt_s - late_s, attitude, spin_body);
  world_from_body = Quat((before.coeffs() + attitude.coeffs()).normalized()).toRotationMatrix();
}

// With s = v + lag v', the point x + lag v moves as a craft with no lag and the velocity s would.
void Glide::Coast(const Agility& agility, const Forecast& forecast, const Attitude& wanted) {
  const float lag_s = agility.travel_lag_s;
  const Vec3& actual = forecast.motion.velocity;
  const Vec3 nose_before = nose();
  const float gained_mps = (forecast.settled_velocity - actual).dot(nose_before);
  Turn(agility, wanted, lag_s);
  const Vec3 middle = world_from_body.col(0);
  const float lasts = MeanOfDecay(agility.grip_per_s * lag_s);
  const Vec3 gripped = middle * std::copysign(actual.norm(), actual.dot(middle)) - actual;
  position += (actual + gripped * (1 - lasts)) * lag_s;
  velocity = actual + gripped * (agility.grip_per_s * lag_s * lasts);
  const float drag_per_s =
      agility.drive.linear_drag.x() + agility.drive.square_drag.x() * actual.norm();
  velocity += middle * gained_mps - Across(velocity, middle) * std::min(1.0F, drag_per_s * lag_s);
}

void Glide::Step(const Agility& agility, const Move& move, float dt_s) {
  const Vec3 carried = world_from_body.transpose() * velocity;
  Turn(agility, move.attitude, dt_s);
  Vec3 rate = world_from_body.transpose() * velocity;
  rate += agility.carry * (carried - rate);
  Vec3 next = rate + AccelerationFor(agility, move, rate, world_from_body, dt_s) * dt_s;

  // Strong grip turns the velocity bit by bit, and so loses none of it, as one long step would.
  const float lasts = MeanOfDecay(agility.grip_per_s * dt_s);
  const float kept = std::max(agility.grip_keeps, 1 - 2 * lasts);
  const float gripped2 =
      rate.tail<2>().squaredNorm() * (1 - Square(1 - agility.grip_per_s * dt_s * lasts));
  const float top_mps = std::max(move.velocity.norm(), agility.least_speed_mps);
  const float with_grip_mps = std::sqrt(Square(next.x()) + kept * gripped2);
  if (next.x() > 0)
    next.x() = next.x() < top_mps ? std::min(with_grip_mps, top_mps) : with_grip_mps;

  const float early = lasts / (1 + lasts);
  const Vec3 mean = next + (rate - next).cwiseProduct(Vec3(0.5F, early, early));
  position += world_from_body * (mean * dt_s);
  velocity = world_from_body * next;
}

}  // namespace sortie::pilot::thruster
