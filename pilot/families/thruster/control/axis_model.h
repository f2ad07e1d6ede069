#pragma once

#include <algorithm>

namespace sortie::pilot::thruster {

// How one axis of a craft answers its control. "Rate" is a speed or a rate of turn.
struct AxisModel {
  // Stands for no thrust at all, and can be divided by.
  static constexpr float kAbsent = 1e-7F;
  // The change of rate over a step, for an actuator that is at `setting`.
  float Change(float setting, float rate, float dt_s) const {
    if (commands_rate) {
      return std::clamp(full_rate * setting - rate, -reverse_accel * dt_s, accel * dt_s);
    }
    return (setting * (setting > 0 ? accel : reverse_accel) - drag * rate) * dt_s;
  }

  // Moves the actuator towards the stick over a step, and returns the setting that drives the step.
  float Actuate(float stick, float dt_s, float& actuator) const {
    const float wanted = wiring * stick;
    const float lags = dt_s / std::max(lag_s, 1e-4F);
    const float left = 1 / (1 + lags * (1 + lags * (0.48F + 0.235F * lags)));  // About e^-lags.
    const float mean = wanted + (actuator - wanted) * (1 - left) / std::max(lags, 1e-6F);
    actuator = wanted + (actuator - wanted) * left;
    return commands_rate ? actuator : mean;
  }

  // Where the rate ends up if the stick stops pushing now. Steering this cancels the lag.
  float SettledRate(float actuator, float rate) const {
    return commands_rate ? rate : rate + Change(actuator, rate, lag_s);
  }

  float StickForAccel(float wanted_accel, float rate) const {
    const float push = wanted_accel + drag * rate;
    const float most = push > 0 ? accel : reverse_accel;
    return most < 100 * kAbsent ? 0 : wiring * std::clamp(push / most, -1.0F, 1.0F);
  }

  float StickForRate(float wanted_rate) const {
    return accel < 100 * kAbsent ? 0 : wiring * std::clamp(wanted_rate / full_rate, -1.0F, 1.0F);
  }

  bool commands_rate = false;
  float accel = 1;          // At +1, or the limit on reaching a higher rate.
  float reverse_accel = 1;  // The same at -1, as a positive number.
  float full_rate = 1;  // At +1 when the stick commands a rate; otherwise the rate to keep under.
  float drag = 0;       // Share of the rate lost each second, when it commands an acceleration.
  float lag_s = 0;
  bool on_off = false;
  float wiring = 1;  // -1 when the host has connected the control backwards.
};

}  // namespace sortie::pilot::thruster
