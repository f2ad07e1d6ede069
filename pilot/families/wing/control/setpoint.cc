#include "pilot/families/wing/control/setpoint.h"

namespace sortie::pilot::wing {
namespace {

struct HandlingTuning {
  // A lift of less than this is had by easing the stick forward, not by rolling over; the bias is
  // how strongly. More leaves small corrections unbanked; less rolls inverted for a slight descent.
  float gentle_g = 1.2F;
  float upright_bias = 1.5F;
  // Beyond this error, a roll goes on the way that it has begun if its rate times the error passes
  // this, in rad²/s. A smaller angle goes the long way round; a larger one dithers.
  float half_roll = Radians(160);
  float begun_roll = 0.5F;
  // To hold its height in a roll, it pulls up to this multiple of the lift. More tightens the turn
  // unasked; less sinks.
  float holding_load = 1.15F;
  // That fades in between these cosines of the bank, and up to this upward lift. Lower pulls hard
  // on a knife edge, to no use; higher sinks in steep turns.
  float holding_from = 0.05F;
  float holding_to = 0.3F;
  float holding_upward_g = 0.4F;
  // Between these errors of bank, the least load rises to this. Less pushes while it rolls; more
  // pulls the wrong way meanwhile.
  float rolling_g = 0.2F;
  float rolling_from = Radians(20);
  float rolling_to = Radians(60);
};
constexpr HandlingTuning kHandling;

}  // namespace

Handling::Handling(const Setpoint& setpoint, const Path& path, float roll_rate,
                   const Envelope& envelope)
    : max_load(std::min(setpoint.max_load, envelope.MaxLoad(path.speed_mps))) {
  const Vec3 wanted = Across(setpoint.lift, path.ahead);
  bank_error = Atan2(wanted.dot(path.right()),
                     wanted.dot(path.top) + kHandling.upright_bias *
                                                std::max(0.0F, kHandling.gentle_g - wanted.norm()));
  if (setpoint.top)
    bank_error = std::atan2(setpoint.top->dot(path.right()), setpoint.top->dot(path.top));
  // A half roll goes on the way that it has begun.
  if (std::abs(bank_error) > kHandling.half_roll && bank_error * roll_rate < -kHandling.begun_roll)
    bank_error -= Sign(bank_error) * 2 * kPi;

  const Vec3 lift = Limited(wanted, max_load);
  load = lift.dot(path.top);
  const float upright = path.top.dot(path.level_top());
  const float upward = lift.dot(path.level_top());
  if (setpoint.holds_height && upward > 0 && upright > kHandling.holding_from) {
    load = std::lerp(load, std::min(upward / upright, kHandling.holding_load * lift.norm()),
                     Ramp(upright, kHandling.holding_from, kHandling.holding_to) *
                         Ramp(upward, 0, kHandling.holding_upward_g));
  }
  const float least =
      std::lerp(envelope.MinLoad(path.speed_mps), kHandling.rolling_g,
                Ramp(std::abs(bank_error), kHandling.rolling_from, kHandling.rolling_to));
  load = std::min(std::max(load, least), max_load);
}

}  // namespace sortie::pilot::wing
