#include "pilot/families/thruster/model/axis_parameters.h"

namespace sortie::pilot::thruster {
namespace {

struct PriorTuning {
  // The truth is taken to be within this factor of the data sheet, and within these limits. Tighter
  // cannot learn a very wrong sheet; looser lets a wild model explain a collision.
  float max_error_factor = 6;
  float max_delay_s = 0.5F;
  float max_lag_s = 2;
  float max_ease_s = 20;
  float max_dead_zone = 0.5F;
  // Anything stiffer is over within a tick.
  float stiffest_per_s = 1000;
  float instant_per_s = 300;

  // Plausible errors. A larger one is learnt sooner, and takes more of the blame for the others'.
  // These are of logarithms.
  float strength = 0.5F;
  float limit = 1;
  float commanded_rate = 0.35F;
  float throttle_asymmetry = 0.4F;
  float strafe_asymmetry = 0.08F;
  float ease = 1.6F;
  float drag = 1.3F;
  float grip = 3;
  float lag = 0.5F;
  float delay = 0.8F;
  float boost = 0.6F;
  // Below these, a logarithm would tell apart values that fly alike. Drag's is a share of the drag
  // that would alone set the top speed.
  float ease_offset_s = 0.03F;
  float lag_offset_s = 0.04F;
  float drag_offset_share = 0.15F;
  // These are plain. The idle and the boost's push are shares of the gain.

  float dead_zone = 0.08F;
  float curve = 0.18F;
  float idle_share = 0.15F;
  float boost_push_share = 0.6F;
  float carry = 0.3F;
};
constexpr PriorTuning kPriors;

Prior Around(float declared, float spread, float factor = kPriors.max_error_factor) {
  return {spread, declared / factor, declared * factor, 0};
}

void ReadFeel(const v1::Feel& feel, float lag_s, AxisParameters& values) {
  values[kDeadZone] = feel.dead_zone();
  values[kCurveLow] = (1 - feel.expo()) / 3;
  values[kCurveHigh] = 2 * (1 - feel.expo()) / 3;
  values[kLag] = feel.has_lag_s() ? feel.lag_s() : lag_s;
  values[kEaseTime] = feel.ease_s();
}

void ReadTurn(const v1::Thrusters& sheet, AxisSheet& out) {
  const v1::TurnAxis& axis =
      *std::array{&sheet.roll(), &sheet.pitch(), &sheet.yaw()}[out.axis - kFirstTurnAxis];
  out.commands_rate = axis.commands() == v1::COMMAND_RATE;
  out.on_off = axis.on_off();
  out.usual_accel = out.accel = out.reverse_accel = Radians(axis.accel_dps2());
  out.full_rate = Radians(axis.rate_dps());
  ReadFeel(axis.feel(), sheet.lag_s(), out.declared);
  out.declared[kDrag] = out.commands_rate ? 0 : axis.drag_per_s();
}

void ReadTravel(const v1::Thrusters& sheet, AxisSheet& out) {
  const v1::TravelAxis& axis =
      *std::array{&sheet.throttle(), &sheet.strafe_right(), &sheet.strafe_up()}[out.axis];
  out.commands_rate = axis.commands() == v1::COMMAND_RATE;
  out.on_off = axis.on_off();
  out.accel = axis.accel_mps2();
  out.reverse_accel = axis.reverse_accel_mps2();
  if (kControlSigns[out.axis] < 0) std::swap(out.accel, out.reverse_accel);
  out.reverses = out.reverse_accel > 0;
  if (out.commands_rate && !out.reverses) out.reverse_accel = out.accel;
  out.usual_accel = out.has_control() ? out.accel : sheet.throttle().accel_mps2();
  out.full_rate = axis.has_speed_mps() ? axis.speed_mps() : sheet.cruise_speed_mps();
  ReadFeel(axis.feel(), sheet.lag_s(), out.declared);
  out.declared[kDrag] = sheet.drag_per_s() + (out.is_throttle() ? 0 : sheet.grip_per_s());
  out.declared[kSquareDrag] = sheet.drag_per_m();
}

void ReadThrottle(const v1::Thrusters& sheet, AxisSheet& out) {
  AxisParameters& values = out.declared;
  values[kLeastRate] =
      sheet.has_min_speed_mps() ? sheet.min_speed_mps() : -kPriors.max_error_factor * out.full_rate;
  values[kSlipGain] = sheet.grip_per_s();
  const float more_thrust = 1 + sheet.boost_accel_mps2() / out.accel;
  values[kBoostGain] =
      out.commands_rate ? sheet.boost_speed_mps() / sheet.cruise_speed_mps() : more_thrust;
  values[kBoostLimit] = more_thrust;
}

void AddControlPriors(const AxisSheet& sheet, Priors& priors) {
  const AxisParameters& declared = sheet.declared;
  priors[kGain] =
      Around(declared[kGain], sheet.commands_rate ? kPriors.commanded_rate : kPriors.strength);
  const Prior asymmetry =
      Around(1, sheet.is_throttle() ? kPriors.throttle_asymmetry : kPriors.strafe_asymmetry);
  if (!sheet.turns() && sheet.reverses) priors[kReverse] = asymmetry;
  if (sheet.commands_rate) {
    priors[kEaseTime] = {kPriors.ease, 0, kPriors.max_ease_s, kPriors.ease_offset_s};
    // Many games set a rate directly.
    priors[kLimit] = Around(sheet.accel, kPriors.limit);
    priors[kLimit].high = std::max(priors[kLimit].high, kPriors.instant_per_s * sheet.full_rate);
    if (!sheet.turns()) priors[kReverseLimit] = asymmetry;
  }
  priors[kLag] = {kPriors.lag, 0, kPriors.max_lag_s, kPriors.lag_offset_s};
  priors[kDelay] = {kPriors.delay, 0, kPriors.max_delay_s, kPriors.lag_offset_s};
  if (!sheet.turns()) {
    priors[kBoostGain] =
        Around(declared[kBoostGain],
               sheet.commands_rate && sheet.is_throttle() ? kPriors.commanded_rate : kPriors.boost);
    priors[kCarry] = {kPriors.carry, 0, 1};
  }
  if (sheet.on_off) return;
  priors[kDeadZone] = {kPriors.dead_zone, 0, kPriors.max_dead_zone};
  // Further up, the curve is an S, whose inverse Newton's method may miss.
  priors[kCurveLow] = {kPriors.curve, 0, 0.6F};
  priors[kCurveHigh] = {kPriors.curve, 0, 0.95F};
}

void AddThrottlePriors(const AxisSheet& sheet, Priors& priors) {
  const float gain = sheet.declared[kGain];
  const float far_rate = kPriors.max_error_factor * sheet.full_rate;
  priors[kIdle] = {kPriors.idle_share * gain, 0, 0.9F * gain};
  priors[kLeastRate] = {far_rate, -far_rate, sheet.full_rate};
  priors[kBoostGain].low = 1;
  priors[kBoostPush] = {kPriors.boost_push_share * gain, 0, kPriors.max_error_factor * gain};
  priors[kSlipGain] = {kPriors.grip, 0, kPriors.stiffest_per_s,
                       kPriors.drag_offset_share * sheet.accel / sheet.full_rate};
  if (sheet.commands_rate) priors[kBoostLimit] = Around(sheet.declared[kBoostLimit], kPriors.boost);
}

}  // namespace

AxisSheet::AxisSheet(const v1::Thrusters& sheet, bool planar, int which)
    : axis(which), moves(!planar || which < 2 || which == kAxisCount - 1) {
  (turns() ? ReadTurn : ReadTravel)(sheet, *this);
  declared[kGain] = commands_rate ? full_rate : accel;
  declared[kLimit] = accel;
  declared[kLeastRate] = -Response::kUnlimited;
  for (const Parameter factor : {kReverse, kReverseLimit, kBoostGain, kBoostLimit, kBoostDrag})
    declared[factor] = 1;
  if (is_throttle()) ReadThrottle(sheet, *this);
}

Priors AxisSheet::Plausible() const {
  Priors priors{};
  const float offset_per_s = kPriors.drag_offset_share * usual_accel / full_rate;
  // To a stick that commands a rate, drag is only a lower rate and a quicker ease.
  if (!commands_rate) {
    priors[kDrag] = {turns() || is_throttle() ? kPriors.drag : kPriors.grip, 0,
                     2 * kPriors.stiffest_per_s, offset_per_s};
  }
  if (!turns()) {
    priors[kSquareDrag] = {kPriors.drag, 0, kPriors.stiffest_per_s / full_rate,
                           offset_per_s / full_rate};
    priors[kBoostDrag] = {kPriors.boost, 1 / Square(kPriors.max_error_factor), 1, 0};
  }
  if (has_control()) AddControlPriors(*this, priors);
  if (is_throttle()) AddThrottlePriors(*this, priors);
  return priors;
}

void AxisSheet::SetLane(const AxisParameters& values, size_t lane, Response& response) const {
  Response& r = response;
  const float low = 3 * values[kCurveLow];
  const float high = 3 * values[kCurveHigh];
  r.dead_zone[lane] = values[kDeadZone];
  r.curve[0][lane] = low;
  r.curve[1][lane] = high - 2 * low;
  r.curve[2][lane] = 1 + low - high;
  r.per_lag[lane] = 1 / std::max(values[kLag], 1 / kPriors.stiffest_per_s);
  r.least_rate[lane] = values[kLeastRate];
  r.linear_drag[lane] = values[kDrag];
  r.square_drag[lane] = values[kSquareDrag];
  r.carry[lane] = values[kCarry];
  r.slip_gain[lane] = values[kSlipGain];
  r.boost_drag[lane] = values[kBoostDrag] - 1;
  r.boost_limit[lane] = values[kBoostLimit] - 1;

  // Brakes are taken to share the engine's weakness, but not its strength.
  const auto reverse_for = [&](float forward) {
    const float strength = has_control() ? forward / accel : 0;
    return reverse_accel * (is_throttle() ? std::min(strength, 1.0F) : strength);
  };
  const float ease =
      commands_rate ? 1 / std::max(values[kEaseTime], 1 / kPriors.stiffest_per_s) : 0;
  const float per_unit = commands_rate ? ease : 1;
  const float span = std::max(values[kGain] - values[kIdle], values[kGain] / 20);
  r.ease[lane] = ease;
  r.idle[lane] = per_unit * values[kIdle];
  r.boost_push[lane] = per_unit * values[kBoostPush];
  r.gain[lane] = std::max(per_unit * span, Response::kAbsent);
  r.reverse_gain[lane] = std::max(
      values[kReverse] * (commands_rate ? ease * span : reverse_for(span)), Response::kAbsent);
  r.limit[lane] = commands_rate ? values[kLimit] : Response::kUnlimited;
  r.reverse_limit[lane] =
      commands_rate ? values[kReverseLimit] * reverse_for(values[kLimit]) : Response::kUnlimited;
  r.boost_gain[lane] =
      has_control() ? std::max(values[kGain] * (values[kBoostGain] - 1) / span, -0.9F) : 0;
  r.boost_reverse_gain[lane] = commands_rate || !is_throttle() ? r.boost_gain[lane] : 0;
}

}  // namespace sortie::pilot::thruster
