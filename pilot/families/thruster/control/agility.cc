#include "pilot/families/thruster/control/agility.h"

namespace sortie::pilot::thruster {
namespace {

struct AgilityTuning {
  // Turns are planned with this share of the torque. More leaves none for errors, and the nose
  // overshoots; less makes every turn slower.
  float planned_torque_share = 0.6F;
  // The fastest roll back to level; rad/s. Faster swings the side thrusters round in mid push.
  float levelling_rate = Radians(50);
  // Far round, the shortest way may lie over the top by a hair, and a flat turn looks better. Past
  // this cosine the turn's axis is drawn towards yaw, by this gain. More lengthens those turns.
  float flat_turn_from_cosine = -0.6F;
  float flat_turn_gain = 2.0F;
  // The shortest time constant of a simulated turn, in steps. Less, and it swings from step to
  // step.
  float least_response_steps = 1.5F;

  // Of each thruster, counted on however strong the outside push. At 0, a stop could take for ever.
  float least_thrust_share = 0.05F;
  // The most that is asked for along the wanted line, against what can be had without leaving it.
  // More gains speed sooner, but the strongest thruster pushes the ship off the line.
  float line_overdrive = 1.25F;
  // Time constants of the velocity loop that pass before braking counts. Fewer, and it stops late.
  float braking_responses = 2;

  // Of the angle between the nose and the course, that a turn is planned with. More takes bends
  // faster and sideways, and then slides wide.
  float slip_sine = 0.8F;
  // The model is trusted up to this multiple of the speed at which it has been borne out. By twice
  // that speed, a stop is taken to be this much longer. Less finds drag that is not there the hard
  // way.
  float proof_reach = 1.25F;
  float speed_doubt = 0.2F;

  // The rest is for a craft that must turn to push.
  // It burns once its nose is this near, and opens the throttle over this share of that angle.
  // Wider wastes thrust sideways; narrower waits longer for the nose.
  float burn_within_rad = Radians(20);
  float burn_ramp_share = 0.6F;
  // A burn may swing the needed direction at this share of the turn rate. Near 1, the nose cannot
  // keep up; less throttles back the end of each burn.
  float swing_share = 0.3F;
  // Further round than this, it uses any reverse thrust. Less relies more on the weaker thruster.
  float reverse_beyond_rad = Radians(110);
  // Drag and wind count as the velocity that they take in this time. Longer, and a light wind is
  // enough to take the nose off its wanted facing.
  float steady_push_s = 1;
  // Too much speed that is not worth turning round for, as a share of the wanted speed.
  float excess_speed_share = 0.15F;
  // The usual deadband on the velocity: a share of the wanted speed, and at least one of cruise
  // speed. Narrower, and the nose keeps leaving its facing; wider, and the ship drifts.
  float slack_share = 0.05F;
  float least_slack_share = 0.004F;
  // Hysteresis: a burn goes on down to this share of the deadband. Near 1, burns start and stop.
  float burning_slack_share = 0.25F;
  // A deadband above cruise speed over this has no hysteresis, as its facing matters more.
  float wide_slack_divisor = 4;
};
constexpr AgilityTuning kAgility;

// The rotation, about the body's y and z, that brings the nose onto `facing_body`.
Vec3 NoseError(const Vec3& facing_body) {
  Vec3 axis(0, -facing_body.z(), facing_body.y());
  const float angle = Atan2(axis.norm(), facing_body.x());
  if (facing_body.x() < kAgility.flat_turn_from_cosine) {
    axis.z() += (facing_body.y() > 0 ? kAgility.flat_turn_gain : -kAgility.flat_turn_gain) *
                (kAgility.flat_turn_from_cosine - facing_body.x());
  }
  return UnitOr(axis, Vec3::Zero()) * angle;
}

float MostAlong(const Vec3& direction, const Vec3& limits) {
  return 1 / std::max(direction.cwiseAbs().cwiseQuotient(limits).maxCoeff(), 1e-9F);
}

// What is left of each thruster after holding the ship against the outside push and its drag.
template <Number N>
struct Thrust {
  // At rest.
  Thrust(const Agility& agility, const Triple<N>& push)
      : low(push - Triple<N>::All(agility.reverse_accel)),
        high(push + Triple<N>::All(agility.accel)) {}

  // Response, with each stick at its ends, as a mean over the step.
  Thrust(const Agility& agility, const Triple<N>& push, const Triple<N>& rate, N boost,
         float step_s)
      : Thrust(agility, push) {
    if (!agility.has_drag) return;
    const Envelope::Drive& d = agility.drive;
    const N speed_mps = rate.Norm();
    const auto bound = [&](int i, N outside, N r, N& least, N& most) {
      const float drag_per_s = d.linear_drag[i] + d.square_drag[i] * agility.cruise_mps;
      const float lasts = MeanOfDecay((d.ease[i] + drag_per_s) * step_s);
      const N drag = (d.linear_drag[i] + d.square_drag[i] * speed_mps) * r;
      const N boosted_free = outside - drag * (1 + d.boost_drag[i] * boost);
      const N ahead = d.ahead[i] + (d.boosted_ahead[i] - d.ahead[i]) * boost;
      const N least_limited = outside - drag - d.reverse_limit[i];
      const N most_limited = boosted_free + d.limit[i] * (1 + (i == 0 ? d.boost_limit : 0) * boost);
      const auto limited = [&](N accel) { return Min(Max(accel, least_limited), most_limited); };
      least = limited(lasts * (d.astern[i] - d.ease[i] * r + outside - drag));
      most = limited(lasts * (ahead - d.ease[i] * r + boosted_free));
      if (i > 0 || d.ease[i] > 0) return;
      const N unpowered = lasts * (outside - drag);
      least =
          Max(least, Min((d.least_rate - r) * (1 / step_s), d.least_rate > 0 ? most : unpowered));
    };
    bound(0, push.x, rate.x, low.x, high.x);
    bound(1, push.y, rate.y, low.y, high.y);
    if (!agility.planar) bound(2, push.z, rate.z, low.z, high.z);
  }

  N MostAlong(const Agility& agility, const Triple<N>& way) const {
    const Triple<N> most = Max(high, Triple<N>::All(agility.accel * kAgility.least_thrust_share));
    const Triple<N> least =
        Min(low, Triple<N>::All(agility.reverse_accel * -kAgility.least_thrust_share));
    const Triple<N> shares{way.x / (way.x > 0 ? most.x : least.x),
                           way.y / (way.y > 0 ? most.y : least.y),
                           way.z / (way.z > 0 ? most.z : least.z)};
    return 1 / Max(shares.Largest(), 1e-9F);
  }

  Triple<N> low;
  Triple<N> high;
};

template <Number N>
Triple<N> PushAnyWay(const Agility& agility, const Triple<N>& wanted, const Triple<N>& velocity,
                     const Axes<N>& body, float step_s) {
  const float time_s = std::max(agility.travel_response_s, step_s);
  const Triple<N> rate = body.ToBody(velocity);
  const Triple<N> wanted_body = body.ToBody(wanted);
  const Triple<N> ideal = (wanted_body - rate) * (1 / time_s);
  const auto stops = Abs(wanted).Largest() <= 1e-5F;
  // Staying on the line comes first. Asking for more along it than can be had would only make the
  // strongest thruster push the ship off it.
  const Triple<N> way = Choose(stops, ideal, wanted_body);
  const Triple<N> line =
      way * ((way.Dot(ideal) < 0 ? All<N>(-1) : All<N>(1)) / Max(way.Norm(), 1e-9F));
  const N boost = wanted.Dot(wanted) > Square(kBoostAbove * agility.cruise_mps) ? All<N>(1) : N{};
  const Thrust<N> thrust(agility, body.ToBody(Triple<N>::All(agility.push_world)), rate, boost,
                         time_s);
  const N overdrive = stops ? All<N>(1) : All<N>(kAgility.line_overdrive);
  const N excess = Max(line.Dot(ideal) - overdrive * thrust.MostAlong(agility, line), 0.0F);
  return body.ToWorld(Min(Max(ideal - line * excess, thrust.low), thrust.high));
}

template <Number N>
N TimeToTurn(const Agility& agility, N angle) {
  const float accel_share = 2 * kAgility.planned_torque_share / (1 + kAgility.planned_torque_share);
  const float spin_up_s =
      agility.turn_rate() / (accel_share * agility.spin_accel.tail<2>().minCoeff());
  const N steady_s = angle / agility.turn_rate();
  return (steady_s > spin_up_s ? steady_s + spin_up_s : 2 * Sqrt(steady_s * spin_up_s)) +
         agility.turn_lead_s + agility.turn_response_s;
}

}  // namespace

float ClosingRate(float angle, float accel, float response_s) {
  const float linear_up_to = accel * response_s;
  if (angle <= linear_up_to * response_s) return angle / response_s;
  return std::sqrt(2 * accel * angle - Square(linear_up_to));
}

float Agility::AccelerationAlong(const Vec3& direction, const Mat3& world_from_body) const {
  const auto body = Axes<float>::All(world_from_body);
  return Thrust(*this, body.ToBody(Triple<float>::All(push_world)))
      .MostAlong(*this, body.ToBody(Triple<float>::All(direction)));
}

std::pair<Vec3, Vec3> Agility::Bounds(const Vec3& velocity_body, const Vec3& push_body, bool boosts,
                                      float step_s) const {
  const Thrust<float> thrust(*this, Triple<float>::All(push_body),
                             Triple<float>::All(velocity_body), boosts ? 1 : 0, step_s);
  return {{thrust.low.x, thrust.low.y, thrust.low.z},
          {thrust.high.x, thrust.high.y, thrust.high.z}};
}

float Agility::TurnTime(float angle) const { return TimeToTurn(*this, angle); }

Wide Agility::TurnTime(Wide angle) const { return TimeToTurn(*this, Max(angle, 0)); }

std::optional<Vec3> Agility::FacingToPush(const Vec3& wanted, const Vec3& velocity,
                                          const Attitude& attitude, const Vec3& nose) const {
  if (!must_turn()) return std::nullopt;
  const float drag_per_s = drive.linear_drag.x() + drive.square_drag.x() * wanted.norm();
  const Vec3 need = wanted - velocity + (wanted * drag_per_s - push_world) * kAgility.steady_push_s;
  const float along_mps = need.dot(attitude.facing);
  const float lack_mps = std::hypot(
      strafes ? 0 : Across(need, attitude.facing).norm(),
      reverses ? 0 : std::max(0.0F, -along_mps - kAgility.excess_speed_share * wanted.norm()));
  Vec3 facing = UnitOr(need, nose);
  if (reverses && (backs || velocity.dot(facing) < 0) &&
      AngleBetween(nose, facing) > kAgility.reverse_beyond_rad)
    facing = -facing;

  const float slack_mps =
      std::max(attitude.slack_mps > 0 ? attitude.slack_mps : kAgility.slack_share * wanted.norm(),
               kAgility.least_slack_share * cruise_mps);
  // A burn that has begun is finished.
  const bool burning = AngleBetween(nose, facing) < kAgility.burn_within_rad &&
                       slack_mps < cruise_mps / kAgility.wide_slack_divisor;
  return lack_mps > (burning ? kAgility.burning_slack_share : 1) * slack_mps ? std::optional(facing)
                                                                             : std::nullopt;
}

Agility::Stop Agility::StopByTurning(const Vec3& direction, const Vec3& nose) const {
  const float angle = AngleBetween(nose, -direction);
  if (reverses && angle > kAgility.reverse_beyond_rad)
    return {TurnTime(kPi - angle), reverse_accel.x()};
  return {TurnTime(angle), accel.x()};
}

Vec3 Agility::AccelerationTo(const Vec3& wanted, const Vec3& velocity, const Mat3& world_from_body,
                             float step_s, const std::optional<Vec3>& facing) const {
  if (!must_turn()) {
    const auto [x, y, z] =
        PushAnyWay(*this, Triple<float>::All(wanted), Triple<float>::All(velocity),
                   Axes<float>::All(world_from_body), step_s);
    return {x, y, z};
  }
  const float time_s = std::max(travel_response_s, step_s);
  const Vec3 ideal = (wanted - velocity) / time_s;
  const Vec3 rate = world_from_body.transpose() * velocity;
  const Vec3 drag_per_s = drive.linear_drag + drive.square_drag * velocity.norm();
  const Vec3 push =
      push_world - world_from_body * rate.cwiseProduct(drag_per_s.cwiseMin(1 / time_s));
  const bool boosts = wanted.squaredNorm() > Square(kBoostAbove * cruise_mps);
  const Vec3 most = accel + Vec3::UnitX() * (boosts ? boost_accel_mps2 : 0);
  Vec3 thrust =
      (world_from_body.transpose() * (ideal - push)).cwiseMin(most).cwiseMax(-reverse_accel);
  if (!backs) thrust.x() = std::max(thrust.x(), -std::max(rate.x(), 0.0F) / time_s);
  if (facing) {
    const float off = AngleBetween(world_from_body.col(0), *facing);
    thrust.x() *= std::clamp(
        (kAgility.burn_within_rad - off) / (kAgility.burn_ramp_share * kAgility.burn_within_rad),
        0.0F, 1.0F);
    // A push that is a little off swings what is left of the need further off, and the nose has
    // to be able to keep up with that.
    const float most_mps2 =
        kAgility.swing_share * turn_rate() * (wanted - velocity).norm() / std::max(off, 1e-3F) +
        std::abs(push.dot(world_from_body.col(0)));
    thrust.x() = std::clamp(thrust.x(), -most_mps2, most_mps2);
  }
  return world_from_body * thrust + push;
}

WideVec3 Agility::AccelerationTo(const WideVec3& wanted, const WideVec3& velocity,
                                 const Axes<Wide>& body, float step_s) const {
  return PushAnyWay(*this, wanted, velocity, body, step_s);
}

Vec3 Agility::SpinTo(const Attitude& wanted, const Quat& world_from_body, const Vec3& spin_body,
                     float response_s) const {
  const Mat3 body_from_world = world_from_body.conjugate().toRotationMatrix();
  Vec3 facing = wanted.facing;
  Vec3 facing_spin = wanted.facing_spin;
  if (const float rise = facing.dot(zenith); std::abs(rise) > max_pitch_sine) {
    facing = UnitOr(Across(facing, zenith), Nose(world_from_body)) *
                 std::sqrt(1 - Square(max_pitch_sine)) +
             zenith * std::copysign(max_pitch_sine, rise);
    facing_spin = zenith * facing_spin.dot(zenith);
  }
  Vec3 tracking = body_from_world * facing_spin;
  tracking.x() = 0;
  const Vec3 coasting = (spin_body - tracking) * turn_lead_s;
  if (planar) {
    // A turn that is under way goes on, though the other way round may be a little shorter.
    const Vec3 to = body_from_world * facing;
    const float error =
        std::remainder(Atan2(to.y(), to.x()) - 3 * coasting.z(), 2 * kPi) + 2 * coasting.z();
    const float rate =
        ClosingRate(std::abs(error), kAgility.planned_torque_share * spin_accel.z(), response_s);
    return Vec3::UnitZ() *
           std::clamp(tracking.z() + std::copysign(rate, error), -max_spin.z(), max_spin.z());
  }

  Vec3 error = NoseError(body_from_world * facing) - coasting;
  error.x() = 0;
  const Vec3 axis = UnitOr(error, Vec3::UnitZ());
  const float torque = kAgility.planned_torque_share * MostAlong(axis, spin_accel);
  Vec3 spin = tracking + axis * ClosingRate(error.norm(), torque, response_s);
  spin = Limited(spin, MostAlong(UnitOr(spin, axis), max_spin));

  // With the nose near the vertical no roll is level, so the wish to level fades out there.
  const Vec3 up = body_from_world * wanted.up.value_or(zenith);
  const float levelness = up.tail<2>().squaredNorm();
  if (levelness < 1e-6F) return spin;
  const float bank = Atan2(-up.y(), up.z()) - coasting.x();
  const float closing =
      ClosingRate(std::abs(bank), kAgility.planned_torque_share * spin_accel.x(), response_s);
  // A level turn with the nose up or down is partly a roll.
  const float turning = spin.tail<2>().dot(up.tail<2>()) * up.x() * levelness;
  const float levelling =
      std::copysign(std::min(closing, kAgility.levelling_rate), bank) * Square(levelness);
  spin.x() = std::clamp(turning + levelling, -max_spin.x(), max_spin.x());
  return spin;
}

void Agility::TurnTo(const Attitude& wanted, float dt_s, Quat& world_from_body,
                     Vec3& spin_body) const {
  const float response_s = std::max(turn_response_s, kAgility.least_response_steps * dt_s);
  const Vec3 change = (SpinTo(wanted, world_from_body, spin_body, response_s) - spin_body) *
                      (dt_s / (dt_s + turn_lead_s / 2));
  const Vec3 span_s = dt_s / (1 + spin_drag.array() * (dt_s / 2));
  const Vec3 dragged = spin_drag.cwiseProduct(spin_body);
  const Vec3 next = spin_body + change.cwiseMin((spin_accel - dragged).cwiseProduct(span_s))
                                    .cwiseMax((-spin_accel - dragged).cwiseProduct(span_s));
  world_from_body = Rotated(world_from_body, (spin_body + next) * (dt_s / 2));
  spin_body = next;
}

// It loses the excess u over the end speed e at a mean of thrust + per_s (u / 2 + e), once a time t
// has passed. So u (u + 2 e) = (distance - u t) (2 thrust + per_s (u + 2 e)).
float Agility::SpeedToSlowIn(float distance_m, float end_mps, float share,
                             float thrust_mps2) const {
  const float lost_s =
      travel_lag_s + kAgility.braking_responses * travel_response_s + brake_delay_s;
  end_mps = std::max(end_mps, least_speed_mps);
  const auto excess_mps = [&](float thrust, float per_s) {
    const float decel = std::max(0.0F, thrust + per_s * end_mps);
    const float a = 1 + per_s * lost_s;
    const float b = end_mps + decel * lost_s - per_s * distance_m / 2;
    const float c = 2 * decel * distance_m;
    const float root = std::sqrt(Square(b) + a * c);
    return b > 0 ? c / (b + root) : (root - b) / a;
  };
  if (must_turn()) return end_mps + excess_mps(share * std::min(braking_mps2, thrust_mps2), 0);
  const float thrust = share * std::min(brakes.thrust_mps2, thrust_mps2);
  float excess = excess_mps(thrust, share * brakes.per_s);
  if (brakes.per_m > 0) {
    const float mean_mps = std::min(end_mps + excess / 2, cruise_mps / 2);
    excess = excess_mps(thrust, share * (brakes.per_s + brakes.per_m * mean_mps));
  }
  if (brakes.per_s > 0 && brakes.most_mps2 < Response::kUnlimited)
    excess = std::min(excess, excess_mps(share * std::min(brakes.most_mps2, thrust_mps2), 0));
  return end_mps + excess;
}

// By grip and by any side thrusters, and with what the engine has to spare from the drag.
float Agility::CourseRate(float speed_mps) const {
  const float drag_mps2 = (drive.linear_drag.x() + drive.square_drag.x() * speed_mps) * speed_mps;
  const float spare_mps2 = std::sqrt(std::max(0.0F, Square(accel.x()) - Square(drag_mps2)));
  return std::min(turn_rate(), kAgility.slip_sine * grip_per_s +
                                   (kAgility.slip_sine * spare_mps2 + accel.y() + accel.x() / 20) /
                                       (speed_mps + 1e-3F));
}

float Agility::SpeedRound(float radius_m, float share) const {
  if (!follows_nose()) return std::sqrt(share * cornering_mps2 * radius_m);
  // The rate falls as the speed rises, so the geometric mean closes in on where they meet.
  float speed_mps = share * radius_m * turn_rate();
  for (int i = 0; i < 2; ++i)
    speed_mps = std::sqrt(speed_mps * share * radius_m * CourseRate(speed_mps));
  return std::max(speed_mps, least_speed_mps);
}

float Agility::Trust(float speed_mps) const {
  const float beyond = Ramp(speed_mps, kAgility.proof_reach * proven_mps, 2 * proven_mps + 1e-3F);
  return 1 / (1 + doubt + kAgility.speed_doubt * beyond);
}

}  // namespace sortie::pilot::thruster
