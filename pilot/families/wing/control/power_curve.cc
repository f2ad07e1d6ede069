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
  float first_afterburner = 0.2F;
  float first_rolling_drag = 0.15F;  // It may be off by as much.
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
  // The time constant assumed of an afterburner. Far from the truth, its lighting is fitted as
  // drag.
  float afterburner_lag_s = 0.5F;
  // That of the drag of flaps and gear. Shorter takes gusts for it; longer misjudges a climb.
  float hanging_drag_s = 4;
  // The engine was at some unknown setting when the pilot took over, so the fit waits this long.
  // Less fits that setting; more flies longer on the first guess.
  float settled_s = 1.5F;
  // The time constant of the disturbance observer, and what each second of the engine's lag adds.
  // Shorter makes the throttle hunt; longer leaves the speed off after a change of drag.
  float observer_s = 0.4F;
  float observer_lags = 1;
  // The throttle is worked as if it gave at least this. Less slams a weak engine between its stops.
  float least_thrust = 0.08F;
};
constexpr PowerCurveTuning kPowerCurve;

enum Term { kJet, kPropeller, kIdleDrag, kFormDrag, kLiftDrag, kAfterburner, kRollingDrag };

float ThrustLapse(const AirData& air) { return std::sqrt(air.density); }

}  // namespace

PowerCurve::PowerCurve()
    : fit_({kPowerCurve.first_jet, kPowerCurve.first_propeller, 0, kPowerCurve.first_form_drag,
            kPowerCurve.first_lift_drag, kPowerCurve.first_afterburner,
            kPowerCurve.first_rolling_drag},
           {kPowerCurve.jet_spread, kPowerCurve.propeller_spread, kPowerCurve.idle_drag_spread,
            kPowerCurve.form_drag_spread, kPowerCurve.lift_drag_spread, kPowerCurve.jet_spread,
            kPowerCurve.first_rolling_drag}) {}

PowerCurve::Fit::Terms PowerCurve::TermsFor(float engine, float burner, float load,
                                            const AirData& air) const {
  const float lapse = ThrustLapse(air);
  return {engine * lapse,
          engine * lapse * std::min(air.slowness / std::sqrt(air.density), 1.0F),
          -1,
          -air.pressure,
          -Square(load - air.rolling_load) / air.pressure,
          burner * lapse,
          -air.rolling_load};
}

void PowerCurve::Learn(const Sample& sample, const AirData& air) {
  const float dt_s = sample.dt_s;
  engine_ += Follows(dt_s, lag_s()) * (sample.throttle - engine_);
  burner_ +=
      Follows(dt_s, kPowerCurve.afterburner_lag_s) * ((sample.afterburner ? 1.0F : 0.0F) - burner_);
  running_s_ += dt_s;
  const bool is_settled = sample.usual && running_s_ > kPowerCurve.settled_s;
  const float push = air.push + hanging_drag_ * air.pressure;
  spool_.Learn(sample.throttle, push - fit_.weights().dot(TermsFor(0, 0, air.load, air)),
               is_settled && burner_ < 0.01F, dt_s);
  if (!sample.usual) return;
  const Fit::Terms terms = TermsFor(engine_, burner_, air.load, air);
  const float share = Follows(dt_s, kPowerCurve.observer_s + kPowerCurve.observer_lags * lag_s());
  slow_terms_ += share * (terms - slow_terms_);
  slow_push_ += share * (air.push - slow_push_);
  const float left_over = std::max(fit_.weights().dot(terms) - air.push, 0.0F) / air.pressure;
  hanging_drag_ +=
      Follows(dt_s, kPowerCurve.hanging_drag_s) * ((sample.clean ? 0 : left_over) - hanging_drag_);
  if (!is_settled || !sample.clean) return;
  // Engines differ most in how they spool up, so a moving throttle says little.
  const float spooling = std::abs(sample.throttle - engine_) + burner_ * (1 - burner_);
  const float noise = kPowerCurve.noise_g + kPowerCurve.spool_noise * spooling +
                      kPowerCurve.push_noise * std::abs(air.push) +
                      kPowerCurve.sideslip_noise * std::abs(air.sideslip);
  fit_.Doubt(Fit::Terms(kPowerCurve.thrust_drift, kPowerCurve.thrust_drift,
                        kPowerCurve.idle_drag_drift, kPowerCurve.form_drag_drift,
                        kPowerCurve.lift_drag_drift, kPowerCurve.thrust_drift,
                        kPowerCurve.lift_drag_drift) *
             std::sqrt(dt_s));
  fit_.Add(terms, air.push, noise / std::sqrt(60 * dt_s));
  KeepPlausible();
}

void PowerCurve::Adopt(const Fit& fit, float lag_s) {
  fit_ = fit;
  if (lag_s > 0) spool_.SetLag(lag_s);
  KeepPlausible();
}

void PowerCurve::KeepPlausible() {
  fit_.Bound(kFormDrag, kPowerCurve.least_form_drag, kPowerCurve.most_form_drag);
  fit_.Bound(kLiftDrag, kPowerCurve.least_lift_drag, kPowerCurve.most_lift_drag);
  fit_.Bound(kPropeller, 0, kPowerCurve.most_thrust);
  fit_.Bound(kJet, 0, kPowerCurve.most_thrust);
  fit_.Bound(kAfterburner, 0, kPowerCurve.most_thrust);
}

void PowerCurve::Describe(const AirData& air, bool with_afterburner, Envelope& envelope) const {
  const Fit::Terms& weights = fit_.weights();
  envelope.jet =
      (weights[kJet] + (with_afterburner ? weights[kAfterburner] : 0)) * ThrustLapse(air);
  envelope.propeller = weights[kPropeller] * ThrustLapse(air);
  envelope.rolling_drag = weights[kRollingDrag];
  envelope.idle_drag = weights[kIdleDrag];
  envelope.form_drag = std::max(weights[kFormDrag], kPowerCurve.least_form_drag) + hanging_drag_;
  envelope.lift_drag = std::max(weights[kLiftDrag], kPowerCurve.least_lift_drag);
}

float PowerCurve::ThrottleFor(float push, float load, float haste, const AirData& air) const {
  const Fit::Terms& weights = fit_.weights();
  const float idle = weights.dot(TermsFor(0, 0, load, air));
  const float thrust = weights.dot(TermsFor(1, 0, load, air)) - idle;
  const float residual = slow_push_ - weights.dot(slow_terms_);
  const float shortfall = push - idle - residual - engine_ * thrust;
  // A turbine's thrust comes mostly from the top of the throttle's travel.
  const float throttle =
      engine_ + haste * shortfall /
                    std::max({thrust, spool_.thrust_per_throttle(), kPowerCurve.least_thrust});
  if (throttle <= 1) return std::max(throttle, 0.0F);
  return 1 + std::clamp(
                 (push - idle - residual - thrust) /
                     std::max(weights[kAfterburner] * ThrustLapse(air), kPowerCurve.least_thrust),
                 0.0F, 1.0F);
}

}  // namespace sortie::pilot::wing
