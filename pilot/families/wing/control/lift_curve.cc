#include "pilot/families/wing/control/lift_curve.h"

namespace sortie::pilot::wing {

LiftCurve::LiftCurve(const v1::FixedWing& wing)
    : sheet_alpha_(Radians(wing.max_alpha_deg())),
      fit_({kLiftCurve.first_offset, kLiftCurve.first_slope, 0, 0, 0},
           {kLiftCurve.offset_spread, kLiftCurve.slope_spread, kLiftCurve.control_spread,
            kLiftCurve.control_spread, kLiftCurve.control_spread}),
      offset_(fit_.weights()[0]) {}

void LiftCurve::Learn(const AirData& air, float elevator, float aileron, bool clean, float dt_s) {
  if (air.pressure < kLiftCurve.least_pressure || air.alpha < least_alpha() ||
      air.alpha > stall_alpha() + kLiftCurve.watched_past_stall ||
      std::abs(air.sideslip) > kLiftCurve.most_sideslip) {
    peak_surplus_ = -kFar;
    return;
  }

  using Terms = LinearFit<5>::Terms;
  const Terms terms(1, air.alpha, elevator, aileron, air.rates.x() * air.slowness);
  const float whole = air.load / air.pressure;
  const float rolling = fit_.weights().tail<2>().dot(terms.tail<2>());
  const float lift = whole - rolling;
  held_aileron_lift_ +=
      Follows(dt_s, kLiftCurve.shift_memory_s) *
      (rolling * Ramp(std::abs(air.rates.x()), kLiftCurve.rolling_rate, 0) - held_aileron_lift_);
  const float shift = clean || !knows_clean_ ? 0 : whole - fit_.weights().dot(terms);
  shift_ += Follows(dt_s, kLiftCurve.shift_memory_s) * (shift - shift_);
  if (!clean) {
    // It cannot feel for the stall now, but a flare needs the angles that few wings stall at.
    known_alpha_ = std::max(known_alpha_,
                            std::min(air.alpha, kLiftCurve.daring_alpha - kLiftCurve.untried_step));
    peak_surplus_ = -kFar;
    offset_ += Follows(dt_s, kLiftCurve.offset_memory_s) * (lift - slope() * air.alpha - offset_);
    return;
  }
  knows_clean_ = true;
  const float kept = 1 - dt_s / kLiftCurve.felt_aileron_s;
  felt_aileron_ =
      std::max({felt_aileron_ * kept, std::abs(aileron), kLiftCurve.least_felt_aileron});
  felt_aileron_lift_ = std::max(felt_aileron_lift_ * kept,
                                std::abs(whole - fit_.weights().head<3>().dot(terms.head<3>())) *
                                    Ramp(std::abs(aileron), 0, kLiftCurve.least_felt_aileron));
  if (std::abs(aileron_lift() * aileron) > kLiftCurve.most_aileron_lift) peak_surplus_ = -kFar;
  FeelForStall(air.alpha, lift - fit_.weights()[2] * elevator, dt_s);
  if (air.alpha > max_alpha() + kLiftCurve.fitted_past_max) return;
  fit_.Doubt(Terms(kLiftCurve.offset_drift, kLiftCurve.slope_drift, kLiftCurve.control_drift,
                   kLiftCurve.control_drift, kLiftCurve.control_drift) *
             std::sqrt(dt_s));
  fit_.Add(terms, whole,
           (kLiftCurve.noise_lift + kLiftCurve.noise_g / air.pressure +
            MostAileronLift(std::abs(aileron))) /
               std::sqrt(60 * dt_s));
  fit_.Bound(1, kLiftCurve.least_slope, kLiftCurve.most_slope);
  fit_.Bound(2, kLiftCurve.least_elevator_lift, kLiftCurve.most_elevator_lift);
  offset_ += Follows(dt_s, kLiftCurve.offset_memory_s) * (lift - slope() * air.alpha - offset_);
}

float LiftCurve::MostAileronLift(float aileron) const {
  return std::min(kLiftCurve.aileron_margin * std::abs(aileron_lift()) * aileron,
                  kLiftCurve.felt_aileron_margin * felt_aileron_lift_ *
                      std::max(aileron / felt_aileron_, 1.0F));
}

float LiftCurve::RollingLoad(const AirData& air, float elevator) const {
  if (!has_lifting_ailerons()) return 0;
  const float wing = shift_ + fit_.weights().head<3>().dot(Vec3(1, air.alpha, elevator));
  return std::clamp(air.load / air.pressure - wing, -MostAileronLift(1), MostAileronLift(1)) *
         air.pressure;
}

float LiftCurve::AileronFor(float lift) const {
  const float felt = kLiftCurve.felt_aileron_margin * felt_aileron_lift_;
  return std::min(
      std::max(lift / std::max(kLiftCurve.aileron_margin * std::abs(aileron_lift()), lift),
               lift < felt ? 0 : felt_aileron_ * lift / std::max(felt, 1e-6F)),
      1.0F);
}

// The wing has stalled once more angle buys next to no more lift. Only one pull is compared with
// itself, since damage, flaps and speed all shift the curve.
void LiftCurve::FeelForStall(float alpha, float lift, float dt_s) {
  stall_alpha_ += kLiftCurve.stall_forgotten_per_s * dt_s;
  const float surplus = lift - kLiftCurve.stalled_slope * slope() * alpha;
  const float drop = kLiftCurve.stall_drop + (has_lifting_ailerons() ? MostAileronLift(1) : 0);
  peak_age_s_ += dt_s;
  if (surplus >= peak_surplus_ || alpha < std::max(peak_alpha_, kLiftCurve.least_stall_alpha) ||
      peak_age_s_ > kLiftCurve.pull_s) {
    if (surplus >= peak_surplus_ && peak_surplus_ > -kFar)
      known_alpha_ = std::max(known_alpha_, alpha);
    peak_alpha_ = alpha;
    peak_surplus_ = surplus;
    peak_age_s_ = 0;
  } else if (surplus < peak_surplus_ - drop &&
             alpha > peak_alpha_ + (lift > kLiftCurve.trusted_lift ? kLiftCurve.daring_step / 3
                                                                   : kLiftCurve.stall_past_peak) &&
             peak_alpha_ > kLiftCurve.least_stall_alpha) {
    stall_alpha_ = std::min(stall_alpha_, peak_alpha_);
  }
}

}  // namespace sortie::pilot::wing
