#include "pilot/families/wing/control/setpoint.h"

namespace sortie::pilot::wing {

Handling::Handling(const Setpoint& setpoint, const Path& path, float roll_rate,
                   const Envelope& envelope)
    : max_load(std::min(setpoint.max_load, envelope.MaxLoad(path.speed_mps))) {
  // Less than this is had by easing the stick forward, not by rolling over.
  constexpr float kGentleLoad = 1.2F;
  const Vec3 wanted = Across(setpoint.lift, path.ahead);
  bank_error =
      std::atan2(wanted.dot(path.right()),
                 wanted.dot(path.top) + 1.5F * std::max(0.0F, kGentleLoad - wanted.norm()));
  if (setpoint.top)
    bank_error = std::atan2(setpoint.top->dot(path.right()), setpoint.top->dot(path.top));
  // A half roll goes on the way that it has begun.
  if (std::abs(bank_error) > Radians(160) && bank_error * roll_rate < -0.5F)
    bank_error -= Sign(bank_error) * 2 * kPi;

  const Vec3 lift = Limited(wanted, max_load);
  load = lift.dot(path.top);
  const float upright = path.top.dot(path.level_top());
  const float upward = lift.dot(path.level_top());
  if (setpoint.holds_height && upward > 0 && upright > 0.05F) {
    load = std::lerp(load, std::min(upward / upright, 1.15F * lift.norm()),
                     Ramp(upright, 0.05F, 0.3F) * Ramp(upward, 0, 0.4F));
  }
  const float least = std::lerp(envelope.MinLoad(path.speed_mps), 0.2F,
                                Ramp(std::abs(bank_error), Radians(20), Radians(60)));
  load = std::min(std::max(load, least), max_load);
}

}  // namespace sortie::pilot::wing
