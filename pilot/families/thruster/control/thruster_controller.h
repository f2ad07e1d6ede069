#pragma once

#include <optional>

#include "pilot/core/clock.h"
#include "pilot/core/stick_history.h"
#include "pilot/families/thruster/control/agility.h"
#include "pilot/families/thruster/control/keys.h"
#include "pilot/families/thruster/control/response_learner.h"

namespace sortie::pilot::thruster {

// Turns a velocity and an attitude into stick positions, by adaptive dynamic inversion behind a
// Smith-style predictor.
//
// Each axis is modelled as a delay, an actuator a that follows the stick u, and a rate v:
//
//   a' = (u - a) / lag        v' = accel a - drag v + d
//
// ResponseLearner identifies the parameters in flight. A disturbance observer takes d to be the
// low-passed part of the measured acceleration that the model misses, which does the work of an
// integrator. The commands still in transit are run through the model, so the loops act on the
// state that the new command will meet.
//
// The loops steer the settled rate s = v + lag v'. But for drag, s' = accel u + d, with no lag left
// in it. Asking for s' = (wanted - s) / T and solving for the stick gives
//
//   u = ((wanted - s) / T + drag v - d) / accel
//
// so an error decays with the time constant T, which grows with the step, the lag and the delay.
// Where the stick commands a rate, the host closes this loop, and is given the wanted rate.
//
// The wanted spin comes from an outer attitude loop, the square-root law of Agility::SpinTo.
// On-off controls are modulated by Keys.
class ThrusterController {
 public:
  explicit ThrusterController(const Vehicle& vehicle);

  // Call once a tick, before anything else. `applied` is the host's echo, if it gave one.
  void Observe(const Ship& ship, const Clock& clock, const Vec3& gravity,
               const std::optional<Controls>& applied);

  // The next state does not follow from the last.
  void ForgetMotion();

  Controls Fly(const Vec3& velocity, Attitude attitude, const Clock& clock);

  // Brakes the ship, if the host goes on applying the last commands for `after_s` first.
  Fallback PlanFallback(float after_s) const;

  const Agility& agility() const { return agility_; }
  const Forecast& forecast() const { return forecast_; }
  uint8_t TakeReversedAxes() { return learner_.TakeReversedAxes(); }

  void Prefetch() const {
    pilot::Prefetch(this, &learner_);
    learner_.Prefetch();
    sent_.Prefetch();
  }
  // Once that has come.
  void PrefetchHistory() const {
    learner_.PrefetchHistory();
    sent_.PrefetchHistory();
  }

 private:
  ThrusterController(const Vehicle& vehicle, const v1::Thrusters& drive);

  void Learn(const Ship& ship, const Clock& clock, const std::optional<Controls>& applied);
  void UpdateAgility(const Clock& clock);
  void UpdateLimits();
  void Predict(const Motion& now, const Clock& clock);
  float ThrottleScale(bool boost) const;
  PerAxis Unboosted(const Controls& controls) const;
  // The change of each rate over a step, without any outside push.
  PerAxis Respond(const PerAxis& stick, const PerAxis& rate, float dt_s, PerAxis& actuators) const;
  PerAxis StickFor(const Vec3& velocity, const Vec3& accel, const Mat3& world_from_body) const;

  const Vehicle& vehicle_;
  float declared_lag_s_;
  bool feels_gravity_;

  std::optional<Motion> last_;
  PerAxis actuators_ = PerAxis::Zero();
  PerAxis forecast_actuators_ = PerAxis::Zero();
  Vec3 gravity_ = Vec3::Zero();
  // What the model does not account for: wind, undeclared gravity, a damaged thruster.
  Vec3 disturbance_accel_world_ = Vec3::Zero();
  Vec3 disturbance_spin_accel_body_ = Vec3::Zero();
  Vec3 commanded_accel_ = Vec3::Zero();
  bool boosting_ = false;
  Agility agility_{};
  Forecast forecast_{};
  ResponseLearner learner_;
  StickHistory sent_;
  std::array<Keys, kAxisCount> keys_;
};

}  // namespace sortie::pilot::thruster
