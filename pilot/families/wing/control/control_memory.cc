// What has been learnt of an aircraft, into a pilot's memory and out of it.
#include "pilot/core/memory_frame.h"
#include "pilot/families/wing/control/wing_controller.h"

namespace sortie::pilot::wing {
namespace {

// These only bound what a memory can claim. Each is well beyond what flight can teach.
struct ControlMemoryLimits {
  float time_s = 1e6F;
  float squared_error = 1e6F;
  float lift = 5;
  float least_usable_lift = 0.1F;
  float roll_per_mps = 1;
  float turn_lengths = 100;
  float least_steering_gain = 0.01F;
  float rest_pitch = Radians(45);
};
constexpr ControlMemoryLimits kMemoryLimits;

// What was learnt against other figures, as before a game was patched, no longer holds.
std::array<float, 5> FiguresOf(const v1::FixedWing& wing) {
  return {wing.stall_speed_mps(), wing.max_speed_mps(), wing.max_g(), wing.max_alpha_deg(),
          wing.steering() == v1::FixedWing::STEERING_STICK ? 1.0F : 0.0F};
}

template <int kTerms>
void SaveFit(const LinearFit<kTerms>& fit, saved::Fit& out) {
  out.mutable_weights()->Reserve(kTerms);
  out.mutable_spreads()->Reserve(kTerms);
  for (int term = 0; term < kTerms; ++term) {
    out.add_weights(fit.weights()[term]);
    // Rounding may have left a variance just below 0.
    out.add_spreads(fit.spread(term) > 0 ? fit.spread(term) : 0);
  }
}

template <int kTerms>
void RestoreFit(const saved::Fit& memory, LinearFit<kTerms>& fit) {
  using Terms = typename LinearFit<kTerms>::Terms;
  // Terms are only ever added at the end, and another release may have more or fewer.
  Terms weights = fit.weights();
  Terms spreads;
  for (int term = 0; term < kTerms; ++term) {
    const bool is_saved = term < std::min(memory.weights_size(), memory.spreads_size());
    if (is_saved) weights[term] = memory.weights(term);
    spreads[term] = is_saved ? memory.spreads(term) : fit.spread(term);
  }
  fit.Resume(weights, spreads);
}

}  // namespace

void RateLoop::Save(saved::RateLoop& out) const {
  for (size_t i = 0; i < models_.size(); ++i) {
    saved::RateLoop::Model& row = *out.add_models();
    row.set_lag_s(kRateLoop.lags_s[i]);
    SaveFit(models_[i].fit, *row.mutable_fit());
    row.set_error(models_[i].error);
  }
  out.set_lag_s(lag_s());
  out.set_learnt_s(learnt_s_);
  out.set_known(known_);
  out.set_reversed(wiring_ < 0);
}

// Another release may fit other lags, so each takes the nearest that there is.
void RateLoop::Restore(const saved::RateLoop& memory) {
  if (memory.models().empty()) return;
  known_ = memory.known();
  wiring_ = memory.reversed() ? -1 : 1;
  learnt_s_ = std::clamp(memory.learnt_s(), 0.0F, kMemoryLimits.time_s);
  for (size_t i = 0; i < models_.size(); ++i) {
    const float own_s = kRateLoop.lags_s[i];
    const saved::RateLoop::Model& row = *std::ranges::min_element(
        memory.models(), {}, [&](const auto& one) { return std::abs(one.lag_s() - own_s); });
    Model& model = models_[i];
    RestoreFit(row.fit(), model.fit);
    if (known_) model.fit.Bound(kStick, 0, kFar);
    for (const Term term : {kStickFalloff, kRestFalloff})
      model.fit.Bound(term, kRateLoop.least_falloff, kRateLoop.most_falloff);
    model.fit.Bound(kRate, -kFar, 0);
    model.error = std::clamp(row.error(), 0.0F, kMemoryLimits.squared_error);
    if (std::abs(own_s - memory.lag_s()) < std::abs(lag_s() - memory.lag_s())) best_ = i;
  }
}

void LiftCurve::Save(saved::LiftCurve& out) const {
  SaveFit(fit_, *out.mutable_fit());
  out.set_offset(offset_);
  out.set_shift(shift_);
  out.set_knows_clean(knows_clean_);
  out.set_stall_alpha(stall_alpha_);
  out.set_known_alpha(known_alpha_);
}

void LiftCurve::Restore(const saved::LiftCurve& memory) {
  RestoreFit(memory.fit(), fit_);
  fit_.Bound(1, kLiftCurve.least_slope, kLiftCurve.most_slope);
  fit_.Bound(2, kLiftCurve.least_elevator_lift, kLiftCurve.most_elevator_lift);
  offset_ = std::clamp(memory.offset(), -kMemoryLimits.lift, kMemoryLimits.lift);
  shift_ = std::clamp(memory.shift(), -kMemoryLimits.lift, kMemoryLimits.lift);
  knows_clean_ = memory.knows_clean();
  stall_alpha_ = std::clamp(memory.stall_alpha(), kLiftCurve.least_stall_alpha, kPi);
  known_alpha_ = std::clamp(memory.known_alpha(), kLiftCurve.least_stall_alpha, kPi / 2);
}

void WheelController::Save(saved::Wheels& out) const {
  out.set_turn_radius_m(turn_radius_m_);
  out.set_rest_pitch(rest_pitch_);
  out.set_steering_gain(steering_gain_);
}

void WheelController::Restore(const saved::Wheels& memory) {
  const float half_length_m = vehicle_.hull.half_size_m.x();
  turn_radius_m_ = std::clamp(memory.turn_radius_m(), half_length_m,
                              kMemoryLimits.turn_lengths * 2 * half_length_m);
  rest_pitch_ =
      std::clamp(memory.rest_pitch(), -kMemoryLimits.rest_pitch, kMemoryLimits.rest_pitch);
  steering_gain_ = std::clamp(memory.steering_gain(), kMemoryLimits.least_steering_gain, 1.0F);
}

void WingController::Save(saved::Wing& out) const {
  for (const float figure : FiguresOf(wing_)) out.add_sheet(figure);
  if (takes_stick()) {
    for (const Axis axis : {kRoll, kPitch, kYaw}) {
      saved::RateLoop& row = *out.add_loops();
      loops_[axis].Save(row);
      row.set_told_reversed(told_wiring_[axis] < 0);
    }
    lift_.Save(*out.mutable_lift());
  }
  SaveFit(power_.fit(), *out.mutable_power());
  if (wing_.has_wheels()) wheels_.Save(*out.mutable_wheels());
  out.set_engine_lag_s(power_.lag_s());
  for (int control = 0; control <= Hands::kThrottle; ++control)
    out.add_easing_s(hands_.easing_s(control));
  out.set_flown_s(flown_s_);
  out.set_health(health_);
  out.set_usable_lift(envelope_.lift);
  out.set_seen_roll_per_mps(seen_roll_per_mps_);
}

void WingController::Restore(const saved::Wing& memory) {
  if (!std::ranges::equal(memory.sheet(), FiguresOf(wing_))) return;
  for (int axis = 0; axis < std::min<int>(memory.loops_size(), std::ssize(loops_)); ++axis) {
    loops_[axis].Restore(memory.loops(axis));
    told_wiring_[axis] = memory.loops(axis).told_reversed() ? -1 : 1;
  }
  if (memory.has_lift()) lift_.Restore(memory.lift());
  PowerCurve::Fit power = power_.fit();
  RestoreFit(memory.power(), power);
  power_.Adopt(power, memory.engine_lag_s());
  for (int control = 0; control < std::min(memory.easing_s_size(), Hands::kThrottle + 1); ++control)
    hands_.SetEasing(control, memory.easing_s(control));
  if (memory.has_wheels()) wheels_.Restore(memory.wheels());
  flown_s_ = std::clamp(memory.flown_s(), 0.0F, kMemoryLimits.time_s);
  health_ = std::clamp(memory.health(), 0.0F, 1.0F);
  envelope_.lift =
      std::clamp(memory.usable_lift(), kMemoryLimits.least_usable_lift, kMemoryLimits.lift);
  seen_roll_per_mps_ = std::clamp(memory.seen_roll_per_mps(), 0.0F, kMemoryLimits.roll_per_mps);
}

}  // namespace sortie::pilot::wing
