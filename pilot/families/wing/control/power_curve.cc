#include "pilot/families/wing/control/power_curve.h"

namespace sortie::pilot::wing {
namespace {

enum Term { kJet, kPropeller, kIdleDrag, kFormDrag, kLiftDrag };

constexpr float kEngineLagS = 0.6F;
constexpr float kLeftOverS = 0.8F;
// The engine was at some unknown setting when the pilot took over.
constexpr float kSettledS = 1.5F;

float Breath(const AirData& air) { return std::sqrt(air.density); }

}  // namespace

PowerCurve::PowerCurve()
    : fit_({0.1F, 0.25F, 0, 0.018F, 0.09F}, {0.3F, 0.25F, 0.015F, 0.012F, 0.05F}) {}

void PowerCurve::Learn(const AirData& air, float throttle, bool usual, bool clean, float dt_s) {
  engine_ += Follows(dt_s, kEngineLagS) * (throttle - engine_);
  running_s_ += dt_s;
  if (!usual) return;
  const float power = engine_ * Breath(air);
  const Fit::Terms terms(power, power * std::min(air.slowness / std::sqrt(air.density), 1.0F), -1,
                         -air.pressure, -Square(air.load) / air.pressure);
  slow_terms_ += Follows(dt_s, kLeftOverS) * (terms - slow_terms_);
  slow_push_ += Follows(dt_s, kLeftOverS) * (air.push - slow_push_);
  if (running_s_ < kSettledS || !clean) return;
  // Engines differ most in how they spool up, so a moving throttle says little.
  const float noise = 0.06F + 1.5F * std::abs(throttle - engine_) + 0.2F * std::abs(air.push) +
                      2 * std::abs(air.sideslip);
  fit_.Doubt(Fit::Terms(2e-3F, 2e-3F, 3e-4F, 1e-4F, 5e-4F) * std::sqrt(dt_s));
  fit_.Add(terms, air.push, noise / std::sqrt(60 * dt_s));
  fit_.Bound(kFormDrag, 0.002F, 1);
  fit_.Bound(kLiftDrag, 0.02F, 2);
  fit_.Bound(kPropeller, 0, 10);
  fit_.Bound(kJet, 0, 10);
}

void PowerCurve::Describe(const AirData& air, Envelope& envelope) const {
  const Fit::Terms& weights = fit_.weights();
  envelope.jet = weights[kJet] * Breath(air);
  envelope.propeller = weights[kPropeller] * Breath(air);
  envelope.idle_drag = weights[kIdleDrag];
  envelope.form_drag = std::max(weights[kFormDrag], 0.002F);
  envelope.lift_drag = std::max(weights[kLiftDrag], 0.02F);
}

float PowerCurve::ThrottleFor(float push, const AirData& air, const Envelope& envelope) const {
  constexpr float kLeastThrust = 0.08F;
  const float speed_mps = air.path.speed_mps;
  const float left_over = slow_push_ - fit_.weights().dot(slow_terms_);
  const float lacking =
      push + envelope.Drag(speed_mps, air.load) - left_over - engine_ * envelope.Thrust(speed_mps);
  return std::clamp(engine_ + lacking / std::max(envelope.Thrust(speed_mps), kLeastThrust), 0.0F,
                    1.0F);
}

}  // namespace sortie::pilot::wing
