#include "pilot/families/wing/control/power_curve.h"

namespace sortie::pilot::wing {
namespace {

// Thrust and drag are in g, at the stall speed.
struct PowerCurveTuning {
  // The first guess of each term, and how far off it may be. Wider spreads learn sooner, and follow
  // the first noise further.
  float first_jet = 0.1F;
  float first_propeller = 0.25F;
  float first_form_drag = 0.018F;
  float first_lift_drag = 0.09F;
  float jet_spread = 0.3F;
  float propeller_spread = 0.25F;
  float idle_drag_spread = 0.015F;
  float form_drag_spread = 0.012F;
  float lift_drag_spread = 0.05F;
  // Process noise: how far each may drift in a second. More follows a change sooner, and makes the
  // best speeds wander.
  float thrust_drift = 2e-3F;
  float idle_drag_drift = 3e-4F;
  float form_drag_drift = 1e-4F;
  float lift_drag_drift = 5e-4F;
  // Measurement noise at 60 Hz, and what is added for the engine's lag behind the throttle, for
  // each g of push and for each radian of sideslip. More learns slowly; less fits what the model
  // leaves out.
  float noise_g = 0.06F;
  float spool_noise = 1.5F;
  float push_noise = 0.2F;
  float sideslip_noise = 2;
  // Bounds on the fit. Lower floors promise speed and turns for nothing; tighter bounds shut out
  // odd aircraft.
  float least_form_drag = 0.002F;
  float most_form_drag = 1;
  float least_lift_drag = 0.02F;
  float most_lift_drag = 2;
  float most_thrust = 10;
  // The time constant assumed of every engine. Far from the truth, spooling is fitted as drag.
  float engine_lag_s = 0.6F;
  // The engine was at some unknown setting when the pilot took over, so the fit waits this long.
  // Less fits that setting; more flies longer on the first guess.
  float settled_s = 1.5F;
  // The time constant of the disturbance observer. Shorter makes the throttle hunt; longer leaves
  // the speed off after a change of drag.
  float observer_s = 0.8F;
  // The throttle is worked as if it gave at least this. Less slams a weak engine between its stops.
  float least_thrust = 0.08F;
};
constexpr PowerCurveTuning kPowerCurve;

enum Term { kJet, kPropeller, kIdleDrag, kFormDrag, kLiftDrag };

float ThrustLapse(const AirData& air) { return std::sqrt(air.density); }

}  // namespace

PowerCurve::PowerCurve()
    : fit_({kPowerCurve.first_jet, kPowerCurve.first_propeller, 0, kPowerCurve.first_form_drag,
            kPowerCurve.first_lift_drag},
           {kPowerCurve.jet_spread, kPowerCurve.propeller_spread, kPowerCurve.idle_drag_spread,
            kPowerCurve.form_drag_spread, kPowerCurve.lift_drag_spread}) {}

void PowerCurve::Learn(const AirData& air, float throttle, bool usual, bool clean, float dt_s) {
  engine_ += Follows(dt_s, kPowerCurve.engine_lag_s) * (throttle - engine_);
  running_s_ += dt_s;
  if (!usual) return;
  const float power = engine_ * ThrustLapse(air);
  const Fit::Terms terms(power, power * std::min(air.slowness / std::sqrt(air.density), 1.0F), -1,
                         -air.pressure, -Square(air.load) / air.pressure);
  slow_terms_ += Follows(dt_s, kPowerCurve.observer_s) * (terms - slow_terms_);
  slow_push_ += Follows(dt_s, kPowerCurve.observer_s) * (air.push - slow_push_);
  if (running_s_ < kPowerCurve.settled_s || !clean) return;
  // Engines differ most in how they spool up, so a moving throttle says little.
  const float noise = kPowerCurve.noise_g + kPowerCurve.spool_noise * std::abs(throttle - engine_) +
                      kPowerCurve.push_noise * std::abs(air.push) +
                      kPowerCurve.sideslip_noise * std::abs(air.sideslip);
  fit_.Doubt(Fit::Terms(kPowerCurve.thrust_drift, kPowerCurve.thrust_drift,
                        kPowerCurve.idle_drag_drift, kPowerCurve.form_drag_drift,
                        kPowerCurve.lift_drag_drift) *
             std::sqrt(dt_s));
  fit_.Add(terms, air.push, noise / std::sqrt(60 * dt_s));
  KeepPlausible();
}

void PowerCurve::Adopt(const Fit& fit) {
  fit_ = fit;
  KeepPlausible();
}

void PowerCurve::KeepPlausible() {
  fit_.Bound(kFormDrag, kPowerCurve.least_form_drag, kPowerCurve.most_form_drag);
  fit_.Bound(kLiftDrag, kPowerCurve.least_lift_drag, kPowerCurve.most_lift_drag);
  fit_.Bound(kPropeller, 0, kPowerCurve.most_thrust);
  fit_.Bound(kJet, 0, kPowerCurve.most_thrust);
}

void PowerCurve::Describe(const AirData& air, Envelope& envelope) const {
  const Fit::Terms& weights = fit_.weights();
  envelope.jet = weights[kJet] * ThrustLapse(air);
  envelope.propeller = weights[kPropeller] * ThrustLapse(air);
  envelope.idle_drag = weights[kIdleDrag];
  envelope.form_drag = std::max(weights[kFormDrag], kPowerCurve.least_form_drag);
  envelope.lift_drag = std::max(weights[kLiftDrag], kPowerCurve.least_lift_drag);
}

float PowerCurve::ThrottleFor(float push, const AirData& air, const Envelope& envelope) const {
  const float speed_mps = air.path.speed_mps;
  const float residual = slow_push_ - fit_.weights().dot(slow_terms_);
  const float shortfall =
      push + envelope.Drag(speed_mps, air.load) - residual - engine_ * envelope.Thrust(speed_mps);
  return std::clamp(
      engine_ + shortfall / std::max(envelope.Thrust(speed_mps), kPowerCurve.least_thrust), 0.0F,
      1.0F);
}

}  // namespace sortie::pilot::wing
