#include "pilot/families/thruster/control/thruster_controller.h"

#include "pilot/families/thruster/control/pointing.h"

namespace sortie::pilot::thruster {
namespace {

struct ThrusterControllerTuning {
  // Over this share above the top speed, thrust against drag fades out. More lets a drag that is
  // not there drive the ship further past it.
  float max_excess_share = 0.1F;
  // Under a push of this share of its thrust, it keeps this share under its top speed. At the cap
  // itself, a push along its path could grow unfelt.
  float felt_push_share = 0.05F;
  float under_cap_share = 0.015F;
  // A boost that pushes is let go when the throttle would have to go below this against it. Lower
  // brakes against its own afterburner; higher switches it on and off.
  float least_boosted_setting = -0.1F;
  // One that adds less than this share of the thrust waits until its speed is needed.
  float slight_boost_share = 0.1F;
  // An axis counts as at its limit from this share of that, and is then asked for up to this
  // multiple. A lower share strays from the path that was checked; a higher multiple is slow to let
  // go through a lag.
  float at_limit_share = 0.95F;
  float overdrive = 3;
  // No key is pressed for an error below this share of what one tap changes. Under a half, a tap
  // leaves a larger error than it found, and the keys chatter.
  float key_deadband_taps = 0.6F;
};
constexpr ThrusterControllerTuning kController;

}  // namespace

Wide ThrusterController::SettingsFor(const Vec3& accel_body, const Vec3& spin,
                                     const Mat3& world_from_body, bool boost) const {
  const Agility& agility = estimator_.agility();
  const Forecast& forecast = estimator_.forecast();
  const Response& response = estimator_.model().response();
  const float response_s = estimator_.response_s();
  Response::Conditions at =
      estimator_.ConditionsFor(forecast.settled_velocity, estimator_.settled_spin(),
                               world_from_body, boost ? 1 : 0, response_s);
  // The part of the velocity that turns with the body is a push like any other.
  if (agility.carry > 0) {
    at.push += response.carry *
               AxisLanes(forecast.motion.spin_body.cross(TravelLanes(at.rate)), Vec3::Zero());
  }
  const Wide accel = AxisLanes(accel_body, (spin - estimator_.settled_spin()) / response_s);
  // A flight assist is asked for the velocity that the path was checked with.
  const float assist = agility.travel_response_s / response_s;
  const Wide stretch =
      LanesOf(kTravelAxes) & (response.ease * response_s > 1) ? All(assist) : All(1);
  // Nothing is learnt above the top speed, so thrust against a drag that is not there would run
  // away.
  const float excess = forecast.motion.velocity.norm() / vehicle_.top_speed_mps - 1;
  if (excess > 0) {
    at.push += LanesOf(kTravelAxes) ? response.Drag(at) * at.rate *
                                          std::min(excess / kController.max_excess_share, 1.0F)
                                    : Wide{};
  }
  return response.SettingFor(accel * stretch, at) - estimator_.trim();
}

// A flight assist that is asked for just its limit gives much less if the model is a little out. It
// cannot give more, so it is asked for more.
Vec3 ThrusterController::Overdriven(Vec3 accel_body, const Vec3& error_body, bool backs) const {
  const Agility& agility = estimator_.agility();
  const Envelope::Drive& drive = agility.drive;
  for (int i = 0; i < 3 && agility.has_drag; ++i) {
    const float limit = accel_body[i] < 0 ? drive.reverse_limit[i] : drive.limit[i];
    if (std::abs(accel_body[i]) < kController.at_limit_share * limit) continue;
    float most = error_body[i] / agility.travel_response_s;
    if (i == 0 && agility.follows_nose() && !backs)
      most = std::max(most,
                      -estimator_.forecast().settled_velocity.norm() / agility.travel_response_s);
    accel_body[i] *= std::clamp(most / accel_body[i], 1.0F, kController.overdrive);
  }
  return accel_body;
}

PerAxis ThrusterController::SticksAt(Wide settings) const {
  const CraftModel& model = estimator_.model();
  const Wide reachable = model.Reachable(settings);
  const Wide sticks = model.is_curved() ? model.response().StickAt(reachable) : reachable;
  return PerAxisOf((LanesOf(model.keyed_axes()) ? reachable : sticks) *
                   estimator_.watch().wiring());
}

void ThrusterController::PressKeys(Wide& settings, float dt_s) {
  const CraftModel& model = estimator_.model();
  settings = model.Reachable(settings);
  for (uint32_t axes = model.keyed_axes(); axes != 0;) {
    const int axis = TakeLowest(axes);
    const AxisParameters& values = model.values(axis);
    const float tap_share =
        model.sheet(axis).commands_rate ? std::min(1.0F, values[kLimit] * dt_s / values[kGain]) : 1;
    settings[axis] = keys_[axis].Press(
        settings[axis],
        kController.key_deadband_taps * tap_share * dt_s / (estimator_.response_s() + dt_s), dt_s);
  }
}

Controls ThrusterController::Fly(Move move, const Clock& clock) {
  const Agility& agility = estimator_.agility();
  const Forecast& forecast = estimator_.forecast();
  const Motion& motion = forecast.motion;
  const Vec3& velocity = forecast.settled_velocity;
  // The thrust arrives a little later, when the body has turned further. Grip does not wait.
  const float late_s = agility.follows_nose() && agility.grip_per_s > 1
                           ? 0
                           : agility.travel_lag_s + clock.usual_dt_s / 2;
  const Mat3 world_from_body =
      Rotated(motion.world_from_body, motion.spin_body * late_s).toRotationMatrix();

  const float wanted_mps = move.velocity.dot(world_from_body.col(0));
  // Boost stretches a throttle that commands a speed, and with it whatever is still in its lag.
  const bool is_too_slow =
      agility.drive.ease.x() > 0 &&
      agility.boost_accel_mps2 < kController.slight_boost_share * agility.accel.x() &&
      velocity.norm() +
              agility.accel.x() * (agility.travel_response_s + 1 / agility.drive.ease.x()) <
          vehicle_.cruise_mps;
  const bool wants_boost =
      !is_too_slow && (agility.follows_nose() ? wanted_mps : move.velocity.norm()) >
                          vehicle_.cruise_mps * kBoostAbove;
  // While it slows, boost keeps the host's cap out of the way, unless it may be what pushes the
  // ship.
  const Vec3 felt_push = agility.push_world - estimator_.gravity();
  const float slight_mps2 = kController.felt_push_share * agility.accel.x();
  const bool may_push = agility.boost_pushes || felt_push.dot(world_from_body.col(0)) > slight_mps2;
  boosting_ =
      wants_boost || (boosting_ && !may_push && motion.velocity.norm() > vehicle_.cruise_mps);
  if (felt_push.norm() > slight_mps2) {
    move.velocity =
        Limited(move.velocity, (1 - kController.under_cap_share) *
                                   (boosting_ ? vehicle_.top_speed_mps : vehicle_.cruise_mps));
  }
  if (const auto facing =
          agility.FacingToPush(move.velocity, velocity, move.attitude, world_from_body.col(0)))
    move.attitude = {.facing = *facing, .up = move.attitude.up};
  commanded_accel_ =
      agility.follows_nose()
          ? world_from_body * AccelerationFor(agility, move, world_from_body.transpose() * velocity,
                                              world_from_body, agility.travel_response_s)
          : agility.AccelerationTo(move.velocity, velocity, world_from_body, clock.usual_dt_s,
                                   move.attitude.facing);

  const Vec3 accel_body =
      Overdriven(world_from_body.transpose() * commanded_accel_,
                 world_from_body.transpose() * (move.velocity - velocity), move.attitude.backs);
  if (!shakedown_.is_over())
    shakedown_.Advance(agility, motion, estimator_.watch().is_untried(), clock.dt_s);
  Vec3 spin = agility.SpinTo(move.attitude, motion.world_from_body, motion.spin_body,
                             agility.turn_response_s);
  if (shakedown_.wag() != 0) spin.z() = shakedown_.wag() * agility.max_spin.z();
  Wide settings = SettingsFor(accel_body, spin, world_from_body, boosting_);
  if (boosting_ && agility.boost_pushes && settings[0] < kController.least_boosted_setting) {
    boosting_ = false;
    settings = SettingsFor(accel_body, spin, world_from_body, boosting_);
  }
  // A least speed may be lower than it has yet seen.
  if (!agility.can_stop() && wanted_mps < agility.least_speed_mps) settings[0] = -1;
  if (shakedown_.holds_throttle()) {
    boosting_ = false;
    settings[0] = shakedown_.throttle();
  }
  if (estimator_.model().keyed_axes() != 0) PressKeys(settings, clock.usual_dt_s);

  const Controls controls{.stick = SticksAt(settings), .boost = boosting_};
  estimator_.NoteSent(controls, clock);
  return controls;
}

Fallback ThrusterController::PlanFallback(float after_s) const {
  const Agility& agility = estimator_.agility();
  const Forecast& forecast = estimator_.forecast();
  const CraftModel& model = estimator_.model();
  const Response& response = model.response();
  const Motion& motion = forecast.motion;
  const float stale_s = std::max(0.0F, after_s - forecast.ahead_s);
  Vec3 velocity = Limited(forecast.settled_velocity + commanded_accel_ * stale_s,
                          std::max(motion.velocity.norm(), vehicle_.cruise_mps));
  const float run_on_s =
      agility.turn_lead_s +
      motion.spin_body.cwiseAbs().cwiseQuotient(agility.spin_accel).maxCoeff() / 2;
  const Mat3 world_from_body =
      Rotated(motion.world_from_body, motion.spin_body * (stale_s + run_on_s)).toRotationMatrix();
  const Vec3 nose = world_from_body.col(0);
  float decel_mps2 = 0;
  if (agility.handling == Envelope::Handling::kPushesAnyWay) {
    decel_mps2 = agility.AccelerationAlong(UnitOr(-velocity, -Vec3::UnitX()), world_from_body);
  } else {
    // No turn can be flown blind, so it takes off only the speed that its throttle can.
    const float along_mps = agility.grip_per_s > 1
                                ? velocity.norm() * Sign(velocity.dot(Nose(motion.world_from_body)))
                                : velocity.dot(nose);
    velocity = nose * std::min(along_mps, agility.reverses ? kFar : 0);
    decel_mps2 = along_mps < 0 ? agility.accel.x() : agility.braking_mps2;
  }

  Fallback fallback;
  fallback.recover_s =
      velocity.norm() / std::max(decel_mps2, agility.brakes.per_s * velocity.norm() / 2 + 1e-6F);
  const Wide spin_s = Abs(AxisLanes(Vec3::Zero(), motion.spin_body)) / response.gain;
  const uint32_t torques = kTurnAxes & model.moving_axes() & Bits(response.ease == 0);
  fallback.recover_s = std::max(fallback.recover_s, Most(LanesOf(torques) ? spin_s : Wide{}));
  const float time_s = std::max(fallback.recover_s, 1e-3F);
  // A stick that commands a rate is centred, and the others undo the motion in that time.
  const auto sticks_to_stop = [&](const Vec3& from, const Vec3& spin) {
    const Response::Conditions at =
        estimator_.ConditionsFor(from, spin, world_from_body, 0, time_s);
    const Wide lowest = response.idle > 0 ? All(-1) : Wide{};
    const Wide settings =
        response.ease > 0 ? lowest : response.SettingFor(at.rate * (-1 / time_s), at);
    const Mask keyed = LanesOf(model.keyed_axes());
    return SticksAt(keyed ? (Abs(settings) < 0.5F ? Wide{} : settings * 2) : settings);
  };
  fallback.recover.stick = sticks_to_stop(velocity, motion.spin_body);
  if (!estimator_.gravity().isZero() || response.idle[0] > 0)
    fallback.rest.stick = sticks_to_stop(Vec3::Zero(), Vec3::Zero());
  return fallback;
}

}  // namespace sortie::pilot::thruster
