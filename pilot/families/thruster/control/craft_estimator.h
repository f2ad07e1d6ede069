#pragma once

#include <optional>

#include "pilot/core/stick_history.h"
#include "pilot/families/thruster/control/agility.h"
#include "pilot/families/thruster/control/disturbance_observer.h"
#include "pilot/families/thruster/control/strain_watch.h"

namespace sortie::pilot::thruster {

// All that the controller knows of its ship: the model, the pushes on it, and where it will be when
// the next command takes effect. For that, the commands still in transit are run through the model,
// as in a Smith predictor.
class CraftEstimator {
 public:
  CraftEstimator(const Vehicle& vehicle, Learner& type);

  // Call once a tick, before anything else. `applied` is the host's echo, if it gave one.
  void Observe(const Ship& ship, const Clock& clock, const Vec3& gravity,
               const std::optional<Controls>& applied, const Vec3& zenith = Vec3::UnitZ());
  void NoteSent(const Controls& controls, const Clock& clock);
  // The next state does not follow from the last.
  void ForgetMotion();

  const CraftModel& model() const { return watch_.model(); }
  const Agility& agility() const { return agility_; }
  const Forecast& forecast() const { return forecast_; }
  // The time constant of the loop on a rate of turn.
  float response_s() const { return response_s_; }
  // The rates of turn, once the push that is already in the actuators has run out.
  Vec3 settled_spin() const { return forecast_.motion.spin_body + agility_.spin_run_on; }
  const Vec3& gravity() const { return gravity_; }
  Wide trim() const { return observer_.trim(); }
  // For a ship at that attitude, which is not turning.
  Response::Conditions ConditionsFor(const Vec3& velocity, const Vec3& spin_body,
                                     const Mat3& world_from_body, float boost, float dt_s) const;

  ModelWatch& watch() { return watch_; }
  const ModelWatch& watch() const { return watch_; }
  bool has_news() const { return watch_.has_news() || strain_.has_news(); }
  // As Pilot::Confer.
  int Confer(const Ship& ship, double now_s, Conference& conference);

 private:
  // The sticks, and then the boost.
  using Command = Eigen::Array<float, kAxisCount + 1, 1>;

  Response::Actuator Actuate(const Command& command, Wide from, float dt_s) const;
  void Learn(const Ship& ship, const Clock& clock, const std::optional<Controls>& applied);
  bool IsCapped(const Vec3& before, const Vec3& after, const Vec3& foretold, float boost) const;

  void UpdateAgility(const Clock& clock);
  void Predict(const Motion& now, const Clock& clock);

  const Vehicle& vehicle_;
  std::optional<Motion> last_;
  StoredWide actuators_{};
  Vec3 gravity_ = Vec3::Zero();
  // The model's last error in the spin, and the part of the spin that this shows to alternate from
  // tick to tick. Fed back, that would make the stick of a craft with no inertia chatter.
  Vec3 spin_miss_ = Vec3::Zero();
  Vec3 spin_ripple_ = Vec3::Zero();

  DisturbanceObserver observer_;
  Forecast forecast_{};
  // What agility_ was worked out from.
  const CraftModel* model_ = nullptr;
  uint32_t edition_ = 0;
  uint32_t fit_edition_ = 0;
  float response_s_ = 0;
  float boost_ = 0;  // As last sent.
  StrainWatch strain_;
  bool feels_gravity_;
  Agility agility_;
  ModelWatch watch_;
  StickHistory<Command> sent_;
};

}  // namespace sortie::pilot::thruster
