#include "pilot/families/wing/control/lift_curve.h"

namespace sortie::pilot::wing {
namespace {

constexpr float kOffsetMemoryS = 0.2F;
constexpr float kShiftMemoryS = 1.5F;

}  // namespace

LiftCurve::LiftCurve(const v1::FixedWing& wing)
    : sheet_alpha_(Radians(wing.max_alpha_deg())),
      fit_({0.1F, 4, 0, 0, 0}, {0.3F, 2, 0.08F, 0.08F, 0.08F}),
      offset_(fit_.weights()[0]) {}

void LiftCurve::Learn(const AirData& air, float elevator, float aileron, bool clean, float dt_s) {
  constexpr float kLeastPressure = 0.3F;
  if (air.pressure < kLeastPressure || air.alpha < -Radians(6) ||
      air.alpha > stall_alpha() + Radians(4) || std::abs(air.sideslip) > Radians(12)) {
    peak_worth_ = -kFar;
    return;
  }

  using Terms = LinearFit<5>::Terms;
  const Terms terms(1, air.alpha, elevator, aileron, air.rates.x() * air.slowness);
  const float whole = air.load / air.pressure;
  const float lift = whole - fit_.weights().tail<2>().dot(terms.tail<2>());
  const float shift = clean || !knows_clean_ ? 0 : whole - fit_.weights().dot(terms);
  shift_ += Follows(dt_s, kShiftMemoryS) * (shift - shift_);
  if (!clean) {
    peak_worth_ = -kFar;
    offset_ += Follows(dt_s, kOffsetMemoryS) * (lift - slope() * air.alpha - offset_);
    return;
  }
  knows_clean_ = true;
  if (std::abs(aileron_lift() * aileron) > 0.02F) peak_worth_ = -kFar;
  FeelForStall(air.alpha, lift - fit_.weights()[2] * elevator, dt_s);
  if (air.alpha > max_alpha() + Radians(0.5F)) return;
  fit_.Doubt(Terms(0.01F, 0.06F, 0.002F, 0.002F, 0.002F) * std::sqrt(dt_s));
  fit_.Add(terms, whole, (0.02F + 0.05F / air.pressure) / std::sqrt(60 * dt_s));
  fit_.Bound(1, 0.8F, 20);
  fit_.Bound(2, -0.3F, 0.1F);
  offset_ += Follows(dt_s, kOffsetMemoryS) * (lift - slope() * air.alpha - offset_);
}

// The wing has stalled once more angle buys next to no more lift. Only one pull is compared with
// itself, since damage, flaps and speed all shift the curve.
void LiftCurve::FeelForStall(float alpha, float lift, float dt_s) {
  constexpr float kLeastStall = Radians(7);
  constexpr float kWorthwhileSlope = 0.15F;
  constexpr float kDrop = 0.02F;
  constexpr float kPullS = 2;
  // A stall that was only a gust is forgotten in time.
  constexpr float kForgottenPerS = Radians(0.004F);
  stall_alpha_ += kForgottenPerS * dt_s;
  const float worth = lift - kWorthwhileSlope * slope() * alpha;
  peak_age_s_ += dt_s;
  if (worth >= peak_worth_ || alpha < std::max(peak_alpha_, kLeastStall) || peak_age_s_ > kPullS) {
    if (worth >= peak_worth_ && peak_worth_ > -kFar) known_alpha_ = std::max(known_alpha_, alpha);
    peak_alpha_ = alpha;
    peak_worth_ = worth;
    peak_age_s_ = 0;
  } else if (worth < peak_worth_ - kDrop && alpha > peak_alpha_ + Radians(0.7F) &&
             peak_alpha_ > kLeastStall) {
    stall_alpha_ = std::min(stall_alpha_, peak_alpha_);
  }
}

}  // namespace sortie::pilot::wing
