#include "pilot/families/rotor/rotor_controller.h"

namespace sortie::pilot::rotor {
namespace {

using thruster::ClosingRate;

struct RotorTuning {
  // An error in a rate of turn is closed over this, and these shares of the control's lag and of
  // the step with the delay. Less oscillates when the fit is wrong; more is sluggish.
  float least_response_s = 0.04F;
  float response_per_lag = 0.6F;
  float response_per_delay = 2;
  // Nor is it closed so fast that less than this error of attitude takes the whole stick, unless
  // that would take longer than this. Less thrashes the stick of a heavy craft.
  float full_stick_error = Radians(12);
  float most_response_s = 0.5F;
  // An angle is closed over this multiple of that and the lag. Less overshoots.
  float angle_responses = 1.6F;
  // The acceleration that is wanted goes twice through this lag, and the heading once through the
  // second. Less jerks the stick at each decision; more needs wider streets.
  float smoothing_s = 0.12F;
  float heading_s = 0.3F;
  // The nose goes onto a target, and off it, over this. Less jerks the stick.
  float aiming_s = 0.4F;
  // A velocity is closed over this share of the time to tilt, and at least this. Less rocks it.
  float travel_response_share = 0.9F;
  float least_travel_response_s = 0.3F;
  // It may be off its rollout by what it flies in this share of that time. Less grazes walls with a
  // small craft, whose clearance is a few centimetres.
  float straying_lags = 0.08F;
  // Turns are planned on this share of a stick's power, and up to these rates in rad/s.
  float planned_power_share = 0.4F;
  float most_tilt_rate = 4;
  float most_turn_rate = 2;
  // It tilts by no more than the first to accelerate, and the second with drag. More leaves too
  // little to hold it up; a craft that takes longer than the third to tilt gets the fourth.
  float nimble_tilt = Radians(35);
  float most_tilt = Radians(45);
  float slow_tilt_s = 0.9F;
  float slow_tilt = Radians(20);
  float commanded_tilt_share = 0.85F;
  // Plans count on these shares of what it could do sideways and upwards, and of the full push.
  float side_share = 0.85F;
  float climb_share = 0.6F;
  float push_share = 0.95F;
  // It never pushes with less than this share of its weight, since a rotor that is unloaded loses
  // its hold on the attitude. Plans count on this share of the weight to start a descent.
  float least_push_share = 0.45F;
  float sink_share = 0.35F;
  float least_accel_mps2 = 0.3F;

  // In the air the collective stays above this, since at 0 a multirotor's motors stop.
  float idle = 0.02F;

  // Without a server, it levels off over this.
  float levelling_s = 0.6F;
  // It tells of a stick that is wired backwards once it has flown this long.
  float sure_of_wiring_s = 4;
};
constexpr RotorTuning kRotor;

}  // namespace

RotorController::RotorController(const Vehicle& vehicle) : agility_(), skids_(vehicle.radius_m) {
  Agility& a = agility_;
  a.spin_drag.setZero();
  a.cruise_mps = vehicle.cruise_mps;
  a.handling = Agility::Handling::kPushesAnyWay;
  a.strafes = a.reverses = a.backs = true;
  a.max_pitch_sine = 0;
  a.proven_mps = vehicle.top_speed_mps;
  for (Vec3* part : {&a.drive.ahead, &a.drive.astern, &a.drive.boosted_ahead, &a.drive.limit,
                     &a.drive.reverse_limit, &a.drive.ease, &a.drive.linear_drag,
                     &a.drive.square_drag, &a.drive.boost_drag})
    part->setZero();
}

void RotorController::Observe(const Ship& ship, const Clock& clock, const Vec3& gravity,
                              const Vec3& wind, const std::optional<Controls>& applied) {
  gravity_mps2_ = gravity.norm();
  is_on_ground_ = ship.on_ground;
  const auto four = [](const Controls& it) {
    return Four(it.stick[0], it.stick[3], it.stick[4], it.stick[5]);
  };
  estimator_.Observe(ship, clock, gravity, wind,
                     applied ? std::optional(four(*applied)) : std::nullopt);
  UpdateAgility(clock);

  const Motion& now = ship.motion;
  const float ahead_s = clock.usual_command_age_s;
  accel_ = ship.on_ground ? Vec3::Zero()
                          : Vec3(now.world_from_body * Vec3::UnitZ() * estimator_.accel()[0] +
                                 estimator_.side_push() + gravity);
  true_.ahead_s = ahead_s;
  true_.motion = {Moved(now.position, now.velocity * ahead_s),
                  Rotated(now.world_from_body, now.spin_body * ahead_s),
                  now.velocity + accel_ * ahead_s, now.spin_body};
  // The collective has not to wait for a tilt.
  true_.settled_velocity = true_.motion.velocity + Flat(accel_) * tilt_s_ +
                           Vec3::UnitZ() * (accel_.z() * estimator_.channel(0).lag_s()) +
                           (smoothed_[0] + smoothed_[1]) * kRotor.smoothing_s;
  level_ = true_;
  const Quat& attitude = true_.motion.world_from_body;
  const Vec3 nose = UnitOr(Flat(Nose(attitude)), Vec3::UnitX());
  level_.motion.world_from_body = Rotation(Vec3::UnitZ() * Atan2(nose.y(), nose.x()));
  level_.motion.spin_body = Vec3::UnitZ() * (attitude * now.spin_body).z();
}

void RotorController::UpdateAgility(const Clock& clock) {
  Agility& a = agility_;
  const float late_s = clock.usual_command_age_s + clock.usual_dt_s;
  float commanded_tilt = kFar;
  for (int i = 1; i < 4; ++i) {
    const Channel& channel = estimator_.channel(i);
    const float power = std::abs(channel.power());
    rate_response_s_[i] =
        std::max(kRotor.least_response_s + kRotor.response_per_lag * channel.lag_s() +
                     kRotor.response_per_delay * late_s,
                 std::min(std::sqrt(kRotor.full_stick_error / (kRotor.angle_responses * power)),
                          kRotor.most_response_s));
    angle_response_s_[i] = kRotor.angle_responses * (rate_response_s_[i] + channel.lag_s());
    const float most_rate = i < 3 ? kRotor.most_tilt_rate : kRotor.most_turn_rate;
    a.spin_accel[i - 1] = power * (1 - std::abs(estimator_.trim().value_or(Four::Zero())[i]) / 2);
    a.max_spin[i - 1] =
        std::min(most_rate, kRotor.push_share * a.spin_accel[i - 1] / (channel.damping() + 1e-3F));
    if (channel.stiffness() > 0)
      commanded_tilt = std::min(commanded_tilt, power / channel.stiffness());
  }
  // To a usual tilt, which a weak stick takes longer over.
  const float usual = kRotor.slow_tilt;
  const float swing_s =
      std::max(std::sqrt(usual / (kRotor.planned_power_share * a.spin_accel.head<2>().minCoeff())),
               usual / a.max_spin.head<2>().minCoeff());
  tilt_s_ = std::max(angle_response_s_.segment<2>(1).maxCoeff(), swing_s);
  a.travel_lag_s = tilt_s_ + 2 * kRotor.smoothing_s;
  a.travel_response_s =
      std::max(kRotor.least_travel_response_s, kRotor.travel_response_share * a.travel_lag_s);

  const float g = gravity_mps2_;
  const float most_push = kRotor.push_share * estimator_.most_push();
  const float by_power =
      std::sqrt(std::max(Square(most_push) - Square(g), 0.0F)) / std::max(g, 1e-3F);
  most_tilt_ = std::clamp(by_power, std::tan(kRotor.slow_tilt / 2), std::tan(kRotor.most_tilt));
  const float by_lag = Mix(kRotor.nimble_tilt, kRotor.slow_tilt,
                           Ramp(tilt_s_, kRotor.slow_tilt_s / 2, kRotor.slow_tilt_s));
  const float tilt = std::min(
      most_tilt_, std::tan(std::min(by_lag, kRotor.commanded_tilt_share * commanded_tilt)));
  const float side_mps2 = std::max(kRotor.side_share * g * tilt, kRotor.least_accel_mps2);
  const float climb_mps2 = std::clamp(kRotor.climb_share * (most_push - g), kRotor.least_accel_mps2,
                                      std::max(g, kRotor.least_accel_mps2));
  a.accel = {side_mps2, side_mps2, climb_mps2};
  a.reverse_accel = {side_mps2, side_mps2,
                     std::max(kRotor.sink_share * g, kRotor.least_accel_mps2)};
  a.brakes = {.thrust_mps2 = side_mps2, .most_mps2 = kFar};
  a.cornering_mps2 = a.braking_mps2 = side_mps2;
  a.lean = tilt / std::hypot(1.0F, tilt);
  a.straying_s = kRotor.straying_lags * a.travel_lag_s;
  a.turn_lag_s = estimator_.channel(3).lag_s();
  a.turn_lead_s = rate_response_s_[3] + kRotor.heading_s;
  a.turn_response_s = angle_response_s_[3] + 2 * kRotor.heading_s;
  a.doubt = estimator_.knows_all() ? 0 : 1;
}

Vec3 RotorController::PushFor(const Wish& wish, float dt_s) {
  Vec3 accel = agility_.AccelerationTo(IsProbing(estimator_) ? Vec3::Zero() : wish.velocity,
                                       level_.settled_velocity,
                                       level_.motion.world_from_body.toRotationMatrix(), dt_s);
  if (wish.is_by_the_ground) {
    // Small changes wait for no swing, and the collective for no tilt.
    const float tilt_s = angle_response_s_.segment<2>(1).maxCoeff();
    const float lift_s = estimator_.channel(0).lag_s();
    const Vec3 lack = wish.velocity - level_.settled_velocity + Flat(accel_) * (tilt_s_ - tilt_s);
    accel = Limited(Flat(lack) / (kRotor.travel_response_share * (tilt_s + kRotor.smoothing_s)),
                    agility_.accel.x());
    accel.z() = std::clamp(lack.z() / (kRotor.least_travel_response_s + lift_s),
                           -agility_.reverse_accel.z(), agility_.accel.z());
  }
  for (Vec3& stage : smoothed_)
    accel = stage += (accel - stage) * (dt_s / (dt_s + kRotor.smoothing_s));
  const Vec3 push = accel + Vec3::UnitZ() * gravity_mps2_ - estimator_.side_push();
  const float lift = std::max(push.z(), kRotor.least_push_share * gravity_mps2_ + 1e-3F);
  Vec3 lean = Flat(push) / lift;
  aimed_pitch_ = wish.pitch.value_or(aimed_pitch_);
  aiming_ = std::clamp(aiming_ + (wish.pitch ? dt_s : -dt_s) / kRotor.aiming_s, 0.0F, 1.0F);
  if (aiming_ > 0) {
    const Vec3 nose = Nose(level_.motion.world_from_body);
    lean -= nose * (aiming_ * (lean.dot(nose) + std::tan(aimed_pitch_)));
  }
  return (Limited(lean, most_tilt_) + Vec3::UnitZ()) * lift;
}

Vec3 RotorController::SpinFor(const Vec3& up, const Wish& wish, float dt_s) {
  const Quat body_from_world = true_.motion.world_from_body.conjugate();
  const Vec3 nose = Nose(level_.motion.world_from_body);
  const float off = IsProbing(estimator_) ? 0 : -TurnTo(nose, wish.heading);
  const float turning =
      std::clamp(wish.turn_rate +
                     std::copysign(ClosingRate(std::abs(off),
                                               kRotor.planned_power_share * agility_.spin_accel.z(),
                                               agility_.turn_response_s),
                                   off),
                 -agility_.max_spin.z(), agility_.max_spin.z());
  const Vec3 to = body_from_world * up;
  const Vec3 error =
      UnitOr({-to.y(), to.x(), 0}, Vec3::UnitX()) * Atan2(to.head<2>().norm(), to.z());
  turning_ += (turning - turning_) * (dt_s / (dt_s + kRotor.heading_s));
  Vec3 spin = Vec3::UnitZ() * turning_;
  for (int i = 0; i < 2; ++i) {
    const float closing =
        ClosingRate(std::abs(error[i]), kRotor.planned_power_share * agility_.spin_accel[i],
                    angle_response_s_[i + 1]);
    spin[i] = std::copysign(std::min(closing, agility_.max_spin[i]), error[i]);
  }
  // In a steady turn, the push goes round with the nose.
  const Vec3 with_the_turn = body_from_world * Vec3::UnitZ() * wish.turn_rate;
  return spin + Flat(with_the_turn);
}

float RotorController::Invert(int index, float accel, float rate) const {
  const Channel& channel = estimator_.channel(index);
  const Estimator::Recent& recent = estimator_.recent();
  float lack =
      accel - recent.accel[index] + channel.stiffness() * (estimator_.tilt() - recent.tilt)[index];
  lack += channel.damping() * (rate - recent.rate[index]);
  for (int other = 0; other < 3; ++other) {
    const int source = (index + 1 + other) % 4;
    lack -= channel.coupling(other) * (sent_ - recent.control)[source];
  }
  return recent.control[index] + lack / channel.power();
}

Controls RotorController::Fly(const Wish& wish, const Ship& ship, const Clock& clock) {
  if (ship.on_ground) {
    sent_ = skids_.Step(estimator_, sent_[0], wish.rests, clock.dt_s);
    smoothed_.fill(Vec3::Zero());
    turning_ = 0;
  } else if (!has_flown_) {
    sent_ = estimator_.recent().control;
  } else {
    skids_.Leave();
    const Vec3 push = PushFor(wish, clock.usual_dt_s);
    const Vec3 up = true_.motion.world_from_body * Vec3::UnitZ();
    const Vec3 spin = SpinFor(push.normalized(), wish, clock.usual_dt_s);
    const Four accel = estimator_.accel();
    // Until it is upright again, more push would only drive it down.
    sent_[0] = Invert(0, push.z() * std::max(up.z(), 0.0F) / std::max(Square(up.z()), 0.4F), 0);
    for (int i = 1; i < 4; ++i) {
      const Channel& channel = estimator_.channel(i);
      const float wanted = spin[i - 1];
      const float settled = estimator_.rate()[i] + accel[i] * (channel.lag_s() + true_.ahead_s);
      sent_[i] = Invert(
          i, (wanted - settled) * std::max(1 / rate_response_s_[i] - channel.damping(), 0.0F),
          wanted);
    }
    sent_ = (sent_ + Probe(estimator_)).min(1).max(Four(kRotor.idle, -1, -1, -1));
  }
  has_flown_ = true;
  estimator_.NoteSent(sent_, clock);
  return {.stick = Join({sent_[0], 0, 0}, sent_.tail<3>().matrix())};
}

Fallback RotorController::PlanFallback() const {
  const auto controls = [](const Four& four) {
    return Controls{.stick = Join({four[0], 0, 0}, four.tail<3>().min(1).max(-1).matrix())};
  };
  if (is_on_ground_) return {};
  const Estimator::Recent& recent = estimator_.recent();
  Four rest = recent.control;
  Four levelling = Four::Zero();
  for (int i = 0; i < 4; ++i) {
    const Channel& channel = estimator_.channel(i);
    rest[i] += ((i == 0 ? gravity_mps2_ : 0) - recent.accel[i] -
                channel.damping() * recent.rate[i] - channel.stiffness() * recent.tilt[i]) /
               channel.power();
    // A stick that commands a tilt levels it by itself.
    if (channel.stiffness() > 0) continue;
    levelling[i] = -(estimator_.rate()[i] + channel.damping() * estimator_.tilt()[i]) /
                   (channel.power() * kRotor.levelling_s);
  }
  rest[0] = std::clamp(rest[0], kRotor.idle, 1.0F);
  return {.recover = controls(rest + levelling),
          .recover_s = kRotor.levelling_s,
          .rest = controls(rest)};
}

uint8_t RotorController::TakeReversedAxes() {
  if (estimator_.flown_s() < kRotor.sure_of_wiring_s) return 0;
  uint8_t reversed = 0;
  for (unsigned i = 1; i < 4; ++i) {
    if (estimator_.channel(static_cast<int>(i)).power() < 0) reversed |= 1U << (i + 2);
  }
  return reversed & ~std::exchange(told_reversed_, told_reversed_ | reversed);
}

}  // namespace sortie::pilot::rotor
