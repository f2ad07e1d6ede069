#pragma once

#include <optional>

#include "pilot/core/clock.h"
#include "pilot/core/stick_history.h"
#include "pilot/families/thruster/control/agility.h"
#include "pilot/families/thruster/control/keys.h"
#include "pilot/families/thruster/control/response_learner.h"

namespace sortie::pilot::thruster {

// Turns a velocity and an attitude into stick positions. It learns the craft's response, predicts
// across the command delay, and takes its bandwidth from the delay and the step.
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
  Vec3 stray_accel_world_ = Vec3::Zero();
  Vec3 stray_spin_accel_body_ = Vec3::Zero();
  Vec3 commanded_accel_ = Vec3::Zero();
  bool boosting_ = false;
  Agility agility_{};
  Forecast forecast_{};
  ResponseLearner learner_;
  StickHistory sent_;
  std::array<Keys, kAxisCount> keys_;
};

}  // namespace sortie::pilot::thruster
