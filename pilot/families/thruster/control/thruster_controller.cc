#include "pilot/families/thruster/control/thruster_controller.h"

#include "pilot/families/thruster/control/drive.h"

namespace sortie::pilot::thruster {
namespace {

struct ThrusterControllerTuning {
  // The time constant of the spin loop is a share of the declared lag, with a floor, plus a step,
  // plus a share of the delay. Less, and a wrong model makes it ring; more, and it is sluggish.
  float least_response_s = 0.08F;
  float response_per_lag = 0.7F;
  float response_per_delay = 0.4F;
  // The velocity and attitude loops are slower than that by these, with the same trade.
  float travel_extra_response_s = 0.04F;
  float turn_extra_response_s = 0.04F;

  // The disturbance observer's time constant. Shorter takes a passing error of the model for wind;
  // longer lets a gust carry the ship further.
  float disturbance_memory_s = 0.6F;
  // The most that it believes, as a share of the axis's thrust. More lets one knock use up the
  // thrust; less leaves a strong wind uncancelled.
  float max_disturbance_share = 0.7F;
  // Hosts cap speed in their own ways, so thrust says little from this share of the cap upwards.
  // Higher mistakes the cap for drag; lower learns less at speed.
  float near_speed_cap_share = 0.97F;
  // Over this share above the top speed, thrust against drag fades out. More lets a drag that is
  // not there drive the ship further past it.
  float max_excess_share = 0.1F;

  // The predictor's steps. Longer or fewer save CPU, and mispredict a fast turn.
  float max_forecast_step_s = 0.04F;
  int max_forecast_steps = 12;

  // Thrusters weaker than these shares of the main one are of less use than turning it. Lower, and
  // the craft waits on feeble thrusters; higher, and it turns away from its facing needlessly.
  float least_strafe_share = 0.05F;
  float least_reverse_share = 0.1F;
  // Of the weakest level thruster, that holding a pitched hull against gravity may take. More
  // allows a steeper nose, and leaves less to manoeuvre with.
  float pitch_thrust_share = 0.5F;
  // With no strafe, a corner is costed at this many quarter turns. Fewer takes bends too fast.
  float turns_per_corner = 2;
  // Boost comes on above this multiple of cruise speed. At 1, rounding would switch it on.
  float boost_above = 1.01F;
  // No key is pressed for an error below this share of what one tap changes. Under a half, a tap
  // leaves a larger error than it found, and the keys chatter.
  float key_deadband_taps = 0.6F;
};
constexpr ThrusterControllerTuning kController;

constexpr uint8_t kTravelAxes = 0b000111;
constexpr uint8_t kTurnAxes = 0b111000;

// Errors are closed no faster than the lag, the step and the delay allow, even with a wrong model.
float ResponseTime(float dt_s, float delay_s, float lag_s) {
  return std::max(kController.least_response_s, kController.response_per_lag * lag_s) + dt_s +
         kController.response_per_delay * delay_s;
}

PerAxis Rates(const Motion& motion) {
  return Join(motion.world_from_body.conjugate() * motion.velocity, motion.spin_body);
}

}  // namespace

ThrusterController::ThrusterController(const Vehicle& vehicle)
    : ThrusterController(vehicle, DriveOf(vehicle.sheet)) {}

ThrusterController::ThrusterController(const Vehicle& vehicle, const v1::Thrusters& drive)
    : vehicle_(vehicle),
      declared_lag_s_(drive.lag_s()),
      feels_gravity_(drive.feels_gravity()),
      learner_(drive) {
  const AxisModels& models = learner_.models();
  const auto strafes = [&](int axis) {
    return std::min(models[axis].accel, models[axis].reverse_accel) >=
           kController.least_strafe_share * models[0].accel;
  };
  agility_.planar = vehicle.planar;
  agility_.strafes = strafes(1) && (agility_.planar || strafes(2));
  agility_.reverses = models[0].reverse_accel >= kController.least_reverse_share * models[0].accel;
  agility_.cruise_mps = vehicle.cruise_mps;
}

void ThrusterController::ForgetMotion() {
  last_.reset();
  learner_.ForgetMotion();
  disturbance_accel_world_.setZero();
  disturbance_spin_accel_body_.setZero();
}

void ThrusterController::Observe(const Ship& ship, const Clock& clock, const Vec3& gravity,
                                 const std::optional<Controls>& applied) {
  gravity_ = feels_gravity_ ? gravity : Vec3::Zero();
  if (last_ && clock.dt_s > 0) Learn(ship, clock, applied);
  last_ = ship.motion;
  UpdateAgility(clock);
  Predict(ship.motion, clock);
}

// Boost stretches the scale of a throttle that commands a speed.
float ThrusterController::ThrottleScale(bool boost) const {
  const bool stretched = boost && learner_.models()[0].commands_rate;
  return stretched ? vehicle_.top_speed_mps / vehicle_.cruise_mps : 1;
}

PerAxis ThrusterController::Unboosted(const Controls& controls) const {
  PerAxis stick = controls.stick;
  stick[0] *= ThrottleScale(controls.boost);
  return stick;
}

PerAxis ThrusterController::Respond(const PerAxis& stick, const PerAxis& rate, float dt_s,
                                    PerAxis& actuators) const {
  PerAxis change;
  for (int axis = 0; axis < kAxisCount; ++axis) {
    const AxisModel& model = learner_.models()[axis];
    change[axis] =
        model.Change(model.Actuate(stick[axis], dt_s, actuators[axis]), rate[axis], dt_s);
  }
  return change;
}

void ThrusterController::Learn(const Ship& ship, const Clock& clock,
                               const std::optional<Controls>& applied) {
  const Motion& now = ship.motion;
  const float dt_s = clock.dt_s;
  const auto sent_ago = [&](float age_s) {
    return applied ? Unboosted(*applied)
                   : sent_.Mean(clock.now_s - dt_s - age_s, clock.now_s - age_s);
  };
  const Mat3 world_from_body =
      Rotated(last_->world_from_body, last_->spin_body * (dt_s / 2)).toRotationMatrix();
  const Mat3 body_from_world = world_from_body.transpose();
  const PerAxis rate = Join(body_from_world * last_->velocity, last_->spin_body);
  const PerAxis change = Join(body_from_world * (now.velocity - last_->velocity - gravity_ * dt_s),
                              now.spin_body - last_->spin_body);

  const float cap_mps =
      kController.near_speed_cap_share * (boosting_ ? vehicle_.top_speed_mps : vehicle_.cruise_mps);
  const bool capped = std::max(now.velocity.norm(), last_->velocity.norm()) > cap_mps;
  const bool touched = clock.Since(ship.touched_at_s) <= dt_s;
  const uint8_t usable = touched ? 0 : capped ? kTurnAxes : kTravelAxes | kTurnAxes;
  const ResponseLearner::Step step{sent_ago(clock.command_age_s), rate, change, dt_s, usable};
  learner_.Observe(step);

  const float delay_s = learner_.unreported_delay_s();
  const PerAxis stick = delay_s > 0 ? sent_ago(clock.command_age_s + delay_s) : step.stick;
  const PerAxis miss = change - Respond(stick, rate, dt_s, actuators_);
  learner_.NoteMiss(step, miss);
  PerAxis disturbance = miss / dt_s;
  for (int axis = 0; axis < kAxisCount; ++axis) {
    const AxisModel& model = learner_.models()[axis];
    const float most =
        kController.max_disturbance_share * (axis < kFirstTurnAxis && agility_.must_turn()
                                                 ? learner_.models()[0].accel
                                                 : std::min(model.accel, model.reverse_accel));
    // The host's own flight assist holds a commanded rate against any push.
    disturbance[axis] = model.commands_rate ? 0 : std::clamp(disturbance[axis], -most, most);
  }
  const float blend = dt_s / (kController.disturbance_memory_s + dt_s);
  if ((usable & kTravelAxes) != 0) {
    disturbance_accel_world_ +=
        blend * (world_from_body * Travel(disturbance) - disturbance_accel_world_);
  } else if (capped) {
    // The cap takes away only speed, so what pushes across the path can still be measured.
    const Vec3 error = world_from_body * Travel(disturbance) - disturbance_accel_world_;
    const Vec3 along = UnitOr(now.velocity, Vec3::UnitX());
    disturbance_accel_world_ += blend * Across(error, along);
  }
  if (!touched)
    disturbance_spin_accel_body_ += blend * (Turn(disturbance) - disturbance_spin_accel_body_);
}

void ThrusterController::UpdateAgility(const Clock& clock) {
  const float delay_s = clock.usual_command_age_s + learner_.unreported_delay_s();
  const float response_s = ResponseTime(clock.usual_dt_s, delay_s, declared_lag_s_);
  agility_.travel_lag_s = 0;
  agility_.turn_lead_s = 0;
  for (int i = 0; i < 3; ++i) {
    const AxisModel& travel = learner_.models()[i];
    const AxisModel& turn = learner_.models()[kFirstTurnAxis + i];
    agility_.accel[i] = travel.accel;
    agility_.reverse_accel[i] = travel.reverse_accel;
    agility_.max_spin[i] = turn.full_rate;
    agility_.spin_accel[i] = turn.accel;
    agility_.travel_lag_s = std::max(agility_.travel_lag_s, travel.lag_s);
    agility_.turn_lead_s =
        std::max(agility_.turn_lead_s, turn.lag_s + (turn.commands_rate ? 0 : response_s));
  }
  const float weakest_mps2 = agility_.accel.cwiseMin(agility_.reverse_accel).head<2>().minCoeff();
  agility_.max_pitch_sine =
      gravity_.isZero()
          ? 1
          : std::min(1.0F, kController.pitch_thrust_share * weakest_mps2 / gravity_.norm());
  agility_.push_world = gravity_ + disturbance_accel_world_;
  agility_.travel_response_s = response_s + kController.travel_extra_response_s;
  agility_.turn_response_s = response_s + kController.turn_extra_response_s;
  forecast_.ahead_s = delay_s;
  UpdateLimits();
}

void ThrusterController::UpdateLimits() {
  Agility& a = agility_;
  a.drag_per_s = learner_.models()[0].commands_rate ? 0 : learner_.models()[0].drag;
  if (a.planar) {
    // The plane holds the ship, so the axes that leave it never set a limit.
    a.accel.z() = a.reverse_accel.z() = a.accel.x() + a.accel.y();
    a.max_spin.setConstant(a.max_spin.z());
    a.spin_accel.setConstant(a.spin_accel.z());
  }
  a.cornering_mps2 = a.strafes
                         ? a.accel.cwiseMin(a.reverse_accel).tail<2>().minCoeff()
                         : a.cruise_mps / (a.cruise_mps / a.accel.x() +
                                           kController.turns_per_corner * a.TurnTime(kPi / 2));
  a.braking_mps2 = a.reverses ? a.reverse_accel.x() : a.accel.x();
  a.brake_delay_s = a.reverses ? 0 : a.TurnTime(kPi);
}

void ThrusterController::Predict(const Motion& now, const Clock& clock) {
  Motion& motion = forecast_.motion = now;
  forecast_actuators_ = actuators_;
  const int steps = std::min(
      static_cast<int>(std::ceil(forecast_.ahead_s / kController.max_forecast_step_s - 1e-3F)),
      kController.max_forecast_steps);
  const float cap_mps =
      std::max(now.velocity.norm(), boosting_ ? vehicle_.top_speed_mps : vehicle_.cruise_mps);
  double sent_at_s = clock.now_s - forecast_.ahead_s;
  for (int step = 0; step < steps; ++step) {
    const float dt_s = forecast_.ahead_s / static_cast<float>(steps);
    const PerAxis stick = sent_.Mean(sent_at_s, sent_at_s + dt_s);
    sent_at_s += dt_s;
    const PerAxis change = Respond(stick, Rates(motion), dt_s, forecast_actuators_);
    const Vec3 velocity = Limited(
        motion.velocity + motion.world_from_body * Travel(change) + agility_.push_world * dt_s,
        cap_mps);
    const Vec3 spin = motion.spin_body + Turn(change) + disturbance_spin_accel_body_ * dt_s;
    motion.position = Moved(motion.position, (motion.velocity + velocity) * (dt_s / 2));
    motion.world_from_body =
        Rotated(motion.world_from_body, (motion.spin_body + spin) * (dt_s / 2));
    motion.velocity = velocity;
    motion.spin_body = spin;
  }

  const Mat3 world_from_body = motion.world_from_body.toRotationMatrix();
  const Vec3 rate = world_from_body.transpose() * motion.velocity;
  const Vec3 push_body = world_from_body.transpose() * agility_.push_world;
  Vec3 settled_body;
  for (int axis = 0; axis < kFirstTurnAxis; ++axis) {
    const AxisModel& model = learner_.models()[axis];
    settled_body[axis] = model.SettledRate(forecast_actuators_[axis], rate[axis]) +
                         (model.commands_rate ? 0 : push_body[axis] * model.lag_s);
  }
  forecast_.settled_velocity = world_from_body * settled_body;
}

// The travel controls that give `accel` to a ship that has `velocity`.
PerAxis ThrusterController::StickFor(const Vec3& velocity, const Vec3& accel,
                                     const Mat3& world_from_body) const {
  const Vec3 rate = world_from_body.transpose() * velocity;
  const Vec3 wanted = world_from_body.transpose() * accel;
  const Vec3 push = world_from_body.transpose() * agility_.push_world;
  PerAxis stick = PerAxis::Zero();
  for (int axis = 0; axis < kFirstTurnAxis; ++axis) {
    const AxisModel& model = learner_.models()[axis];
    stick[axis] =
        model.commands_rate ? 0 : model.StickForAccel(wanted[axis] - push[axis], rate[axis]);
  }
  return stick;
}

Controls ThrusterController::Fly(const Vec3& velocity, Attitude attitude, const Clock& clock) {
  const Motion& motion = forecast_.motion;
  const AxisModels& models = learner_.models();
  // The thrust arrives a little later, when the body has turned further.
  const float late_s = agility_.travel_lag_s + clock.usual_dt_s / 2;
  const Mat3 world_from_body =
      Rotated(motion.world_from_body, motion.spin_body * late_s).toRotationMatrix();

  Controls controls;
  controls.boost = boosting_ = velocity.norm() > vehicle_.cruise_mps * kController.boost_above ||
                               (boosting_ && motion.velocity.norm() > vehicle_.cruise_mps);
  const std::optional<Vec3> push_facing =
      agility_.FacingToPush(velocity, forecast_.settled_velocity, attitude, world_from_body.col(0));
  if (push_facing) attitude = {.facing = *push_facing, .up = attitude.up};
  commanded_accel_ = agility_.AccelerationTo(velocity, forecast_.settled_velocity, world_from_body,
                                             clock.usual_dt_s, attitude.facing);
  // Nothing is learnt above the top speed, so thrust against a drag that is not there would run
  // away.
  const float excess = motion.velocity.norm() / vehicle_.top_speed_mps - 1;
  const Vec3 dragged =
      motion.velocity * (1 - std::clamp(excess / kController.max_excess_share, 0.0F, 1.0F));
  controls.stick = StickFor(dragged, commanded_accel_, world_from_body);

  // A flight assist that is asked for more than this would not follow the path that was checked.
  const Vec3 next_velocity =
      forecast_.settled_velocity +
      commanded_accel_ * std::max(agility_.travel_response_s, clock.usual_dt_s);
  const PerAxis wanted = Join(world_from_body.transpose() * next_velocity,
                              agility_.SpinTo(attitude, motion.world_from_body, motion.spin_body,
                                              agility_.turn_response_s));
  const float response_s = ResponseTime(clock.usual_dt_s, forecast_.ahead_s, declared_lag_s_);
  for (int axis = 0; axis < kAxisCount; ++axis) {
    const AxisModel& model = models[axis];
    if (model.commands_rate) {
      controls.stick[axis] =
          model.StickForRate(wanted[axis] / (axis == 0 ? ThrottleScale(boosting_) : 1));
    } else if (axis >= kFirstTurnAxis) {
      const float spin = motion.spin_body[axis - kFirstTurnAxis];
      const float disturbance = disturbance_spin_accel_body_[axis - kFirstTurnAxis];
      const float settled =
          model.SettledRate(forecast_actuators_[axis], spin) + disturbance * model.lag_s;
      controls.stick[axis] =
          model.StickForAccel((wanted[axis] - settled) / response_s - disturbance, spin);
    }
    if (model.on_off) {
      const float dt_s = clock.usual_dt_s;
      const float tap_share =
          model.commands_rate ? std::min(1.0F, model.accel * dt_s / model.full_rate) : 1;
      controls.stick[axis] = keys_[axis].Press(
          controls.stick[axis],
          kController.key_deadband_taps * tap_share * dt_s / (response_s + dt_s), dt_s);
    }
  }
  sent_.Add(clock.now_s, Unboosted(controls),
            std::max(forecast_.ahead_s, clock.command_age_s) + 2 * clock.usual_dt_s);
  return controls;
}

Fallback ThrusterController::PlanFallback(float after_s) const {
  const Motion& motion = forecast_.motion;
  const float stale_s = std::max(0.0F, after_s - forecast_.ahead_s);
  Vec3 velocity = Limited(forecast_.settled_velocity + commanded_accel_ * stale_s,
                          std::max(motion.velocity.norm(), vehicle_.cruise_mps));
  const float run_on_s =
      agility_.turn_lead_s +
      motion.spin_body.cwiseAbs().cwiseQuotient(agility_.spin_accel).maxCoeff() / 2;
  const Mat3 world_from_body =
      Rotated(motion.world_from_body, motion.spin_body * (stale_s + run_on_s)).toRotationMatrix();
  if (agility_.must_turn()) {
    // No turn can be flown blind, so it takes off only the speed that its throttle can.
    const Vec3 nose = world_from_body.col(0);
    velocity = nose * std::min(velocity.dot(nose), agility_.reverses ? kFar : 0);
  }
  const Vec3 backwards = UnitOr(-velocity, -Vec3::UnitX());
  const float decel_mps2 = !agility_.must_turn()
                               ? agility_.AccelerationAlong(backwards, world_from_body)
                           : backwards.dot(world_from_body.col(0)) > 0 ? agility_.accel.x()
                                                                       : agility_.braking_mps2;

  Fallback fallback;
  fallback.recover_s = velocity.norm() / decel_mps2;
  for (int i = 0; i < 3; ++i) {
    if (learner_.models()[kFirstTurnAxis + i].commands_rate || (agility_.planar && i < 2)) continue;
    fallback.recover_s =
        std::max(fallback.recover_s, std::abs(motion.spin_body[i]) / agility_.spin_accel[i]);
  }
  const float per_s = 1 / std::max(fallback.recover_s, 1e-3F);
  fallback.recover.stick = StickFor(velocity / 2, -velocity * per_s, world_from_body);
  for (int i = 0; i < 3; ++i) {
    const AxisModel& model = learner_.models()[kFirstTurnAxis + i];
    if (model.commands_rate) continue;
    fallback.recover.stick[kFirstTurnAxis + i] =
        model.StickForAccel(-motion.spin_body[i] * per_s, 0);
  }
  if (!gravity_.isZero())
    fallback.rest.stick = StickFor(Vec3::Zero(), Vec3::Zero(), world_from_body);
  for (int axis = 0; axis < kAxisCount; ++axis) {
    if (!learner_.models()[axis].on_off) continue;
    fallback.recover.stick[axis] = std::round(fallback.recover.stick[axis]);
    fallback.rest.stick[axis] = std::round(fallback.rest.stick[axis]);
  }
  return fallback;
}

}  // namespace sortie::pilot::thruster
