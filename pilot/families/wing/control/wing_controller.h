#pragma once

#include <optional>

#include "pilot/core/stick_history.h"

#include "pilot/families/wing/control/hands.h"
#include "pilot/families/wing/control/lift_curve.h"
#include "pilot/families/wing/control/power_curve.h"
#include "pilot/families/wing/control/probe.h"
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
// - Energy. The throttle gives the push for the wanted climb and the wanted load, plus a gain × the
//   error of speed, so that height and speed that are only being traded leave it alone.
//
// The gains follow the learnt lags, the delay, and any easing by the Hands.
class WingController {
 public:
  explicit WingController(const Vehicle& vehicle);

  // Call once a tick, before anything else. `applied` is the host's echo, if it gave one.
  void Observe(const Ship& ship, const Scene& scene, const Clock& clock,
               const std::optional<Controls>& applied);
  // The next state does not follow from the last.
  void ForgetMotion();
  // Brings the best speeds up to date, which is not worth doing on every tick.
  void Reflect() { envelope_.FindBestSpeeds(); }

  // Whether the envelope is to have the afterburner's thrust.
  void CountOnAfterburner(bool counts) { counts_on_afterburner_ = counts; }

  Controls Fly(const Setpoint& setpoint, const Scene& scene, const Clock& clock);
  // On its wheels, or just off them.
  Controls Roll(const Rolling& rolling, const Ship& ship, const Clock& clock);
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
  bool is_lit() const { return is_lit_; }  // The afterburner.
  float wanted_load() const { return wanted_load_; }
  const WheelController& wheels() const { return wheels_; }
  // How far past the stall the wing is, either way up; negative while it flies.
  float PastStall() const;
  // It has found out what the ailerons and the elevator do.
  bool knows_controls() const {
    return !takes_stick() || (loops_[kRoll].is_known() && loops_[kPitch].is_known());
  }

  void Save(saved::Wing& out) const;
  void Restore(const saved::Wing& memory);

 private:
  enum Axis { kRoll, kPitch, kYaw };
  // The share of the g limit that it gives up, at most, to roll with ailerons that lift.
  static constexpr float kAileronRoom = 0.65F;

  bool takes_stick() const { return wing_.steering() == v1::FixedWing::STEERING_STICK; }
  void Learn(const AirData& before, const Ship& ship, const Scene& scene, const Clock& clock,
             const std::optional<Controls>& applied);
  void LearnSimpleModel(const AirData& air, float dt_s);
  void UpdateEnvelope();
  Vec3 Others(Axis axis, const AirData& air) const;
  float MostAlpha() const;
  // From sending a command on this axis to its taking effect, as its loops must allow for.
  float delay_s(Axis axis) const {
    return delay_s_ + 2 * hands_.easing_s(axis) +
           std::max(stick_travel_s_ - Setpoint().stick_travel_s, 0.0F) / 2;
  }
  float roll_rate() const;
  float RestingSideslip() const;

  Vec3 WantedRates(const Setpoint& setpoint, const Handling& handling, const Vec3& gravity) const;
  Vec3 Steer(const Setpoint& setpoint, const Handling& handling, const Vec3& gravity) const;
  Vec3 Unstall() const;
  float RollFor(const Setpoint& setpoint, const Handling& handling) const;
  float WorkThrottle(const Setpoint& setpoint, const Scene& scene, const Clock& clock);
  PerAxis Wired(const Vec3& stick, float throttle) const;

  const v1::FixedWing& wing_;
  std::array<RateLoop, 3> loops_;
  std::array<Probe, 3> probes_;
  Hands hands_;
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
  float wanted_roll_rate_ = 0;
  float held_aileron_ = 0;
  float mean_rudder_ = 0;
  float busy_rudder_ = 0;  // The mean of its size.
  float stick_travel_s_ = Setpoint().stick_travel_s;
  float overshoot_g_ = 0;  // By which the load has lately passed its limit.
  bool has_afterburner_;
  bool counts_on_afterburner_ = false;
  bool is_lit_ = false;
  double switched_at_s_ = kNever;
  float wanted_speed_mps_ = 0;
  float seen_roll_per_mps_ = 0;
  double clean_at_s_ = kNever;
  double on_ground_at_s_ = kNever;
};

}  // namespace sortie::pilot::wing
