#pragma once

#include <optional>

#include "pilot/core/stick_history.h"

#include "pilot/families/wing/control/lift_curve.h"
#include "pilot/families/wing/control/power_curve.h"
#include "pilot/families/wing/control/rate_loop.h"
#include "pilot/families/wing/control/setpoint.h"
#include "pilot/families/wing/control/wheel_controller.h"
#include "pilot/space/scene.h"

namespace sortie::pilot::wing {

// Turns a setpoint into stick, rudder and throttle, for an aircraft of which it is told little.
//
// It is a cascade. The outer loops invert the kinematics of the flight path to get body rates, and
// a RateLoop holds each. With V for the airspeed, and accelerations that include gravity:
//
// - Bank, by a square-root law. A roll at rate p stops in p² / 2a at deceleration a, so it asks for
//   the least of gain × error, sqrt(2 a error) and the greatest rate.
// - Load, through the angle of attack α that the LiftCurve gives for it. Since α' is the pitch rate
//   less the path's, it asks for normal acceleration / V + gain × (wanted α - α). Limiting the
//   wanted α keeps it from the stall and within the g limit.
// - Sideslip β, likewise: the yaw rate is p tan α, so that it rolls about the path, plus
//   (side acceleration / V + gain × (β - wanted β)) / cos α.
// - Speed, by a proportional loop whose acceleration the PowerCurve inverts to a throttle.
//
// The gains of the first three follow their rate loops' bandwidths, and so the lags and the delay.
class WingController {
 public:
  explicit WingController(const Vehicle& vehicle);

  // Call once a tick, before anything else. `applied` is the host's echo, if it gave one.
  void Observe(const Ship& ship, const Scene& scene, const std::optional<Controls>& applied);
  // The next state does not follow from the last.
  void ForgetMotion();
  // Brings the best speeds up to date, which is not worth doing on every tick.
  void Reflect() { envelope_.FindBestSpeeds(); }

  Controls Fly(const Setpoint& setpoint, const Scene& scene);
  // On its wheels, or just off them.
  Controls Roll(const Rolling& rolling, const Ship& ship, const Scene& scene);
  // Flaps, gear or air brakes are out on this tick.
  void NoteDrag(const Clock& clock, float travel_s) {
    clean_at_s_ = std::max(clean_at_s_, clock.now_s + travel_s);
  }
  // Levels the wings and climbs away, if the host goes on with the last commands for `after_s`.
  Fallback PlanFallback(float after_s) const;
  uint8_t TakeReversedAxes();
  // A stall that it has felt is all that a sheet has a place for.
  void WriteLearnt(v1::FixedWing& wing) const;

  const AirData& air() const { return air_; }
  const Envelope& envelope() const { return envelope_; }
  const Forecast& forecast() const { return forecast_; }
  float wanted_load() const { return wanted_load_; }
  const WheelController& wheels() const { return wheels_; }
  // How far past the stall the wing is, either way up; negative while it flies.
  float PastStall() const;

  void Save(saved::Wing& out) const;
  void Restore(const saved::Wing& memory);

 private:
  enum Axis { kRoll, kPitch, kYaw };

  // Of the lift at the sheet's stall speed. More stalls in a hard pull; less wastes the wing.
  static constexpr float kUsableLift = 0.96F;

  bool takes_stick() const { return wing_.steering() == v1::FixedWing::STEERING_STICK; }
  void Learn(const AirData& before, const Ship& ship, const Scene& scene,
             const std::optional<Controls>& applied);
  void LearnSimpleModel(const AirData& air, float dt_s);
  void UpdateEnvelope();
  Vec3 Others(Axis axis, const AirData& air) const;
  float MostAlpha() const;
  float usable_lift() const { return kUsableLift + lift_.flap_lift(); }
  float roll_rate() const;

  Vec3 WantedRates(const Setpoint& setpoint, const Handling& handling, const Vec3& gravity) const;
  Vec3 Steer(const Setpoint& setpoint, const Handling& handling, const Vec3& gravity) const;
  Vec3 Unstall() const;
  Vec3 Probe() const;
  PerAxis Wired(const Vec3& stick, float throttle) const;

  const v1::FixedWing& wing_;
  std::array<RateLoop, 3> loops_;
  LiftCurve lift_;
  PowerCurve power_;
  WheelController wheels_;
  StickHistory<> sent_;
  AirData air_;
  Envelope envelope_;
  Forecast forecast_{};
  std::optional<Vec3> last_velocity_;
  Vec3 force_ = Vec3::UnitZ();  // Push, side load and load, smoothed.
  Vec3 told_wiring_ = Vec3::Ones();
  float health_ = 1;
  float delay_s_ = 0;
  float flown_s_ = 0;
  float wanted_load_ = 1;
  float wanted_speed_mps_ = 0;
  float seen_roll_per_mps_ = 0;
  double clean_at_s_ = kNever;
  double on_ground_at_s_ = kNever;
};

}  // namespace sortie::pilot::wing
