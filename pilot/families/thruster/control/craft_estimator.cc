#include "pilot/families/thruster/control/craft_estimator.h"

namespace sortie::pilot::thruster {
namespace {

struct CraftEstimatorTuning {
  // The time constant of the spin loop is a share of the declared lag, with a floor, plus a step,
  // plus a share of the delay. Less, and a wrong model makes it ring; more, and it is sluggish.
  float least_response_s = 0.08F;
  float response_per_lag = 0.7F;
  float response_per_delay = 0.4F;
  // The velocity and attitude loops are slower than that by these, with the same trade.
  float travel_extra_response_s = 0.04F;
  float turn_extra_response_s = 0.04F;

  // Hosts cap speed in their own ways, so from this share of the cap upwards, speed that was not
  // gained says nothing. Higher mistakes the cap for drag; lower learns less at speed.
  float near_speed_cap_share = 0.97F;
  // An echo may be what the game's curve made of the command. It is an override if it is further
  // out than this, or the other way, or nothing when the command was over this.
  float echo_excess = 0.25F;
  float echo_dead_zone = 0.55F;

  // The predictor's steps. Longer or fewer save CPU, and mispredict a fast turn.
  float max_forecast_step_s = 0.04F;
  int max_forecast_steps = 12;

  // Of its thrust, the part of a new push that plans leave out. Less drifts rollouts off with every
  // error of the model; more ignores a real wind.
  float passing_share = 0.03F;

  // Of the weakest level thruster, that holding a pitched hull against gravity may take. More
  // allows a steeper nose, and leaves less to manoeuvre with.
  float pitch_thrust_share = 0.5F;
  // With no strafe, a corner is costed at this many quarter turns. Fewer takes bends too fast.
  float turns_per_corner = 2;
  // Routes look ahead as if it braked with at least this share of its thrust. Less costs CPU.
  float least_braking_share = 0.1F;
  // The doubt in brakes that have not been tried, and for the root of the share of the motion that
  // is unexplained, and the most. Less hits walls while it learns; more is slow for longer.
  float untried_doubt = 0.45F;
  float misfit_doubt = 1.2F;
  float most_doubt = 1;

  // Below this share of its rate of turn, it flies straight enough to show its top speed.
  float steady_turn_share = 0.1F;
};
constexpr CraftEstimatorTuning kEstimator;

// The axes on which the host applied something else than it was sent.
uint32_t Overridden(Wide sent, Wide applied) {
  return Bits((sent * applied < -1e-3F) | (Abs(applied) > Abs(sent) + kEstimator.echo_excess) |
              ((applied == 0) & (Abs(sent) > kEstimator.echo_dead_zone)));
}

Wide SticksOf(const Eigen::Array<float, kAxisCount + 1, 1>& c) {
  return Wide{c[0], c[1], c[2], c[3], c[4], c[5]};
}

}  // namespace

CraftEstimator::CraftEstimator(const Vehicle& vehicle, Learner& type)
    : vehicle_(vehicle),
      feels_gravity_(vehicle.sheet.thrusters().feels_gravity()),
      agility_(type.model()),
      watch_(type) {}

void CraftEstimator::ForgetMotion() {
  last_.reset();
  spin_miss_ = spin_ripple_ = Vec3::Zero();
  watch_.Interrupt();
  observer_.Forget();
}

void CraftEstimator::NoteSent(const Controls& controls, const Clock& clock) {
  boost_ = controls.boost ? 1 : 0;
  Command command;
  command << controls.stick, boost_;
  const float span_s = std::max(forecast_.ahead_s, clock.command_age_s) + 2 * clock.usual_dt_s;
  sent_.Add(
      clock.now_s, command, span_s,
      StickHistory<Command>::EntriesFor(clock.is_background ? span_s / clock.usual_dt_s : kFar));
}

void CraftEstimator::Observe(const Ship& ship, const Clock& clock, const Vec3& gravity,
                             const std::optional<Controls>& applied, const Vec3& zenith) {
  gravity_ = feels_gravity_ ? gravity : Vec3::Zero();
  if (model_ != nullptr && (model_ != &model() || fit_edition_ != model().fit_edition()))
    observer_.Hurry(Envelope(model()).handling != agility_.handling || !agility_.can_stop());
  if (last_ && clock.dt_s > 0) Learn(ship, clock, applied);
  last_ = ship.motion;
  UpdateAgility(clock);
  agility_.zenith = zenith;

  Predict(ship.motion, clock);
}

Response::Actuator CraftEstimator::Actuate(const Command& command, Wide from, float dt_s) const {
  const Response& response = model().response();
  const Wide stick = SticksOf(command) * watch_.wiring();
  return response.Actuate(from, model().is_curved() ? response.SettingAt(stick) : stick, All(dt_s));
}

Response::Conditions CraftEstimator::ConditionsFor(const Vec3& velocity, const Vec3& spin_body,
                                                   const Mat3& world_from_body, float boost,
                                                   float dt_s) const {
  const Vec3 rate = world_from_body.transpose() * velocity;
  const float speed_mps = rate.norm();
  return {.rate = AxisLanes(rate, spin_body),
          .push = AxisLanes(world_from_body.transpose() * (gravity_ + observer_.push_world()),
                            observer_.torque()),
          .transport = Wide{},
          .speed_mps = All(speed_mps),
          .slip_mps = All(std::copysign(speed_mps, rate.x()) - rate.x()),
          .boost = boost,
          .dt_s = dt_s};
}

bool CraftEstimator::IsCapped(const Vec3& before, const Vec3& after, const Vec3& foretold,
                              float boost) const {
  const float cap_mps = boost < 1 ? vehicle_.cruise_mps : vehicle_.top_speed_mps;
  const float before_mps = before.norm();
  const float after_mps = after.norm();
  if (std::max(before_mps, after_mps) < kEstimator.near_speed_cap_share * cap_mps) return false;
  const float slight_mps = 1e-4F * cap_mps;
  return foretold.norm() > std::max(before_mps, after_mps) + slight_mps ||
         (before_mps > kBoostAbove * cap_mps && after_mps < before_mps + slight_mps);
}

void CraftEstimator::Learn(const Ship& ship, const Clock& clock,
                           const std::optional<Controls>& applied) {
  const Motion& now = ship.motion;
  const float dt_s = clock.dt_s;
  const double until_s = clock.now_s - clock.command_age_s;
  const float delay_s = model().delay_s();
  Command sent = sent_.Mean(until_s - dt_s, until_s);
  Command acting = delay_s > 0 ? sent_.Mean(until_s - delay_s - dt_s, until_s - delay_s) : sent;
  uint32_t usable = clock.Since(ship.touched_at_s) <= dt_s ? 0 : kTravelAxes | kTurnAxes;
  if (applied) {
    sent[kAxisCount] = acting[kAxisCount] = applied->boost ? 1 : 0;
    for (uint32_t axes = Overridden(SticksOf(sent), AxisLanes(applied->stick)); axes != 0;) {
      const int axis = TakeLowest(axes);
      sent[axis] = acting[axis] = applied->stick[axis];
      usable &= ~AxisBit(axis);
    }
  }

  const float side = last_->world_from_body.dot(now.world_from_body) < 0 ? -1 : 1;
  const Quat middle(
      (last_->world_from_body.coeffs() + side * now.world_from_body.coeffs()).normalized());
  const Mat3 world_from_body = middle.toRotationMatrix();
  const Vec3 rate = last_->world_from_body.conjugate() * last_->velocity;
  const Vec3 change = now.world_from_body.conjugate() * now.velocity - rate;
  const Vec3 pushed = world_from_body.transpose() * (now.velocity - last_->velocity);
  const Vec3 transport = (change - pushed) / dt_s;
  Response::Conditions at = ConditionsFor((last_->velocity + now.velocity) / 2, last_->spin_body,
                                          world_from_body, acting[kAxisCount], dt_s);
  at.rate = AxisLanes(rate, last_->spin_body);
  at.transport = AxisLanes(transport, Vec3::Zero());
  const Wide before = actuators_;
  const Response::Actuator actuator = Actuate(acting, before, dt_s);
  // What decays for ever would end in the slow arithmetic of denormal numbers.
  actuators_ = Abs(actuator.end) < 1e-12F ? Wide{} : actuator.end;
  const Response::Answer answer =
      model().response().AnswerTo({actuator.mean + trim(), actuator.end + trim()}, at);
  const Wide changes = AxisLanes(change, now.spin_body - last_->spin_body);
  const Wide miss = changes - answer.accel * dt_s;

  const Vec3 last_miss = std::exchange(spin_miss_, TurnLanes(miss));
  spin_ripple_ = (spin_miss_ - last_miss).cwiseQuotient(TurnLanes(2 * (2 - answer.decay)));
  const bool capped =
      IsCapped(last_->velocity, now.velocity, rate + TravelLanes(answer.accel) * dt_s, at.boost);
  const Vec3 felt_push = world_from_body.transpose() * observer_.push_world();
  const Vec3 passing_push =
      felt_push - world_from_body.transpose() * observer_.lasting_push_world();
  const Vec3 gravity_body = world_from_body.transpose() * gravity_;
  watch_.Note({SticksOf(sent) * watch_.wiring(), before, at.rate, changes, transport, middle,
               at.boost, dt_s, capped ? usable & kTurnAxes : usable},
              {miss + answer.yields * AxisLanes(passing_push, Vec3::Zero()) * dt_s, answer.decay,
               changes - AxisLanes(transport + gravity_body, Vec3::Zero()) * dt_s},
              {gravity_, observer_.lasting_push_world(), observer_.torque()});
  const bool is_steady =
      usable == (kTravelAxes | kTurnAxes) &&
      now.spin_body.squaredNorm() < Square(kEstimator.steady_turn_share * agility_.turn_rate());
  strain_.Observe({before, rate, gravity_body, felt_push, is_steady, dt_s}, watch_);
  observer_.Observe(model(), {miss * (1 / dt_s), answer, world_from_body, usable,
                              capped ? UnitOr(now.velocity, Vec3::Zero()) : Vec3::Zero(), dt_s});
}

int CraftEstimator::Confer(const Ship& ship, double now_s, Conference& conference) {
  if (std::optional<Discrepancy> found = strain_.Take(model()); found && ship.health == 1)
    watch_.Report(ship, std::move(*found), conference);
  const Wide wiring = watch_.wiring();
  const int work = watch_.Confer(ship, now_s, conference);
  if (watch_.TakeNewPush()) observer_.ExpectLasting();
  if (Bits(watch_.wiring() != wiring) != 0) {
    actuators_ *= wiring * watch_.wiring();
    observer_.Forget();
  }
  return work;
}

void CraftEstimator::UpdateAgility(const Clock& clock) {
  Agility& a = agility_;
  const CraftModel& craft = model();
  forecast_.ahead_s = clock.usual_command_age_s + craft.delay_s();
  // Errors are closed no faster than the lag, the step and the delay allow, even with a wrong
  // model.
  const float response_s =
      std::max(kEstimator.least_response_s, kEstimator.response_per_lag * craft.declared_lag_s()) +
      clock.usual_dt_s + kEstimator.response_per_delay * forecast_.ahead_s;
  const bool is_new = model_ != &craft || edition_ != craft.edition();
  if (is_new) a = Agility(craft);
  if (is_new || std::abs(response_s - response_s_) > 1e-4F) {
    model_ = &craft;
    edition_ = craft.edition();
    fit_edition_ = craft.fit_edition();
    response_s_ = response_s;
    a.travel_response_s = response_s + kEstimator.travel_extra_response_s;
    a.turn_response_s = response_s + kEstimator.turn_extra_response_s;
    const Response& r = craft.response();
    const Wide leads_s =
        1 / r.per_lag + response_s * MeanOfDecay((r.ease + r.linear_drag) * response_s);
    a.turn_lead_s = a.planar ? leads_s[kAxisCount - 1] : TurnLanes(leads_s).maxCoeff();
    const float half_mps = std::max(a.cruise_mps / 2, a.least_speed_mps);
    a.cornering_mps2 = a.follows_nose() ? half_mps * a.CourseRate(half_mps)
                       : a.strafes
                           ? a.accel.cwiseMin(a.reverse_accel).tail<2>().minCoeff()
                           : a.cruise_mps / (a.cruise_mps / a.accel.x() +
                                             kEstimator.turns_per_corner * a.TurnTime(kPi / 2));
    const bool turns_round = a.must_turn() && !a.reverses;
    a.braking_mps2 = turns_round     ? a.accel.x()
                     : a.must_turn() ? a.reverse_accel.x()
                                     : std::max(a.brakes.At((a.cruise_mps + a.least_speed_mps) / 2),
                                                kEstimator.least_braking_share * a.accel.x());
    a.brake_delay_s = turns_round ? a.TurnTime(kPi) : 0;
    a.proven_mps = craft.proof().speed_mps;
  }
  const bool knows_brakes =
      a.brake_delay_s > 0 ? (craft.proof().forward & AxisBit(0)) != 0 : craft.proof().slowing;
  a.doubt =
      std::min(kEstimator.most_doubt, (knows_brakes ? 0 : kEstimator.untried_doubt) +
                                          kEstimator.misfit_doubt * std::sqrt(watch_.misfit()));
  // Plans count on a push that has only just come if it is too large to be an error of the model.
  const Vec3 passing = observer_.push_world() - observer_.lasting_push_world();
  a.push_world =
      gravity_ + observer_.push_world() - Limited(passing, kEstimator.passing_share * a.accel.x());
  a.max_pitch_sine = 1;
  if (!gravity_.isZero()) {
    const float weakest_mps2 = a.accel.cwiseMin(a.reverse_accel).head<2>().minCoeff();
    a.max_pitch_sine =
        std::min(1.0F, kEstimator.pitch_thrust_share * weakest_mps2 / gravity_.norm());
  }
}

void CraftEstimator::Predict(const Motion& now, const Clock& clock) {
  const Response& response = model().response();
  Motion& motion = forecast_.motion = now;
  motion.spin_body -= spin_ripple_;
  Wide actuators = actuators_;
  const int steps = std::min(
      static_cast<int>(std::ceil(forecast_.ahead_s / kEstimator.max_forecast_step_s - 1e-3F)),
      kEstimator.max_forecast_steps);
  const float cap_mps =
      std::max(now.velocity.norm(), boost_ > 0 ? vehicle_.top_speed_mps : vehicle_.cruise_mps);
  double sent_at_s = clock.now_s - forecast_.ahead_s;
  Mat3 world_from_body = motion.world_from_body.toRotationMatrix();
  for (int step = 0; step < steps; ++step) {
    const float dt_s = forecast_.ahead_s / static_cast<float>(steps);
    const Command command = sent_.Mean(sent_at_s, sent_at_s + dt_s);
    sent_at_s += dt_s;
    const Response::Actuator actuator = Actuate(command, actuators, dt_s);
    actuators = actuator.end;
    Response::Conditions at = ConditionsFor(motion.velocity, motion.spin_body, world_from_body,
                                            command[kAxisCount], dt_s);
    const Vec3 rate = TravelLanes(at.rate);
    at.transport =
        AxisLanes(Rotation(-motion.spin_body * dt_s) * rate - rate, Vec3::Zero()) * (1 / dt_s);
    const Wide change =
        response.AnswerTo({actuator.mean + trim(), actuator.end + trim()}, at).accel * dt_s;
    const Vec3 spin = motion.spin_body + TurnLanes(change);
    const Quat held = Rotated(motion.world_from_body, motion.spin_body * dt_s);
    const Vec3 velocity = Limited(held * (rate + TravelLanes(change)), cap_mps);
    motion.position = Moved(motion.position, (motion.velocity + velocity) * (dt_s / 2));
    motion.world_from_body =
        Rotated(motion.world_from_body, (motion.spin_body + spin) * (dt_s / 2));
    world_from_body = motion.world_from_body.toRotationMatrix();
    motion.velocity = velocity;
    motion.spin_body = spin;
  }

  // Steering where the rates end up if the sticks stop pushing now cancels the lags.
  const Response::Conditions at =
      ConditionsFor(motion.velocity, motion.spin_body, world_from_body, boost_, response_s_);
  const Wide held = actuators + trim();
  const Wide run_on = response.AnswerTo({held, held}, at).accel / response.per_lag;
  // A stiff axis is already where its actuator puts it, and one with no control has no lag.
  const Wide settles =
      (response.ease * response_s_ < 1) & (model().Reachable(All(1)) > 0) ? run_on : Wide{};
  forecast_.settled_velocity = motion.velocity + world_from_body * TravelLanes(settles);
  agility_.spin_run_on = TurnLanes(settles);
}

}  // namespace sortie::pilot::thruster
