#pragma once

#include "pilot/families/thruster/control/craft_estimator.h"
#include "pilot/families/thruster/control/keys.h"
#include "pilot/families/thruster/control/shakedown.h"

namespace sortie::pilot::thruster {

// Turns a velocity and an attitude into stick positions, by adaptive dynamic inversion of Response,
// at the state that CraftEstimator says the new command will meet.
//
// The loops steer the settled rate s = r + lag r', which answers the setting with no lag left in
// it. The setting is the one that would close the error in s over a time T, which grows with the
// step, the lag and the delay. For a bare force that is (wanted - s) / (T gain), and for a stick
// that commands a rate it is that rate. The stick is then where the dead zone and the curve give
// that setting.
//
// The wanted spin comes from an outer attitude loop, the square-root law of Agility::SpinTo.
// On-off controls are modulated by Keys.
class ThrusterController {
 public:
  ThrusterController(const Vehicle& vehicle, Learner& type)
      : vehicle_(vehicle), estimator_(vehicle, type) {}

  CraftEstimator& estimator() { return estimator_; }
  const CraftEstimator& estimator() const { return estimator_; }

  // After the estimator has observed the tick.
  Controls Fly(Move move, const Clock& clock);

  // Whether it has yet to find out if the ship can stop.
  bool is_checking_throttle() const { return shakedown_.holds_throttle(); }

  // Brakes the ship, if the host goes on applying the last commands for `after_s` first.
  Fallback PlanFallback(float after_s) const;

 private:
  Wide SettingsFor(const Vec3& accel_body, const Vec3& spin, const Mat3& world_from_body,
                   bool boost) const;
  Vec3 Overdriven(Vec3 accel_body, const Vec3& error_body, bool backs) const;
  PerAxis SticksAt(Wide settings) const;

  void PressKeys(Wide& settings, float dt_s);

  const Vehicle& vehicle_;
  Vec3 commanded_accel_ = Vec3::Zero();
  Shakedown shakedown_;
  bool boosting_ = false;
  CraftEstimator estimator_;
  std::array<Keys, kAxisCount> keys_;
};

}  // namespace sortie::pilot::thruster
