// What can be learnt of one axis, in the units of a data sheet, and what is plausible for each.
#pragma once

#include <array>

#include "pilot/families/thruster/model/response.h"
#include "sortie/v1/vehicle.pb.h"

namespace sortie::pilot::thruster {

enum Parameter {
  kGain,     // At full stick: the acceleration, or the rate that is commanded.
  kReverse,  // The same the other way, against what kGain and the sheet suggest.
  kEaseTime,
  kLimit,  // On the acceleration with which a commanded rate is reached.
  kReverseLimit,
  kDrag,
  kSquareDrag,
  kLag,
  kDelay,  // Beyond what the host reports.
  kDeadZone,
  kCurveLow,  // The two inner points of a cubic Bézier curve, which is straight at 1/3 and 2/3.
  kCurveHigh,
  kIdle,  // With the stick centred, in the unit of kGain.
  kLeastRate,
  kBoostGain,  // These three are factors.
  kBoostLimit,
  kBoostDrag,
  kBoostPush,  // In the unit of kGain.
  kCarry,
  kSlipGain,
  kParameterCount
};
using AxisParameters = std::array<float, kParameterCount>;

// One parameter's prior. Its natural unit is a plausible error.
struct Prior {
  float ToNatural(float value) const {
    return (offset < 0 ? value : std::log(value + offset)) / spread;
  }
  float FromNatural(float natural) const {
    return std::clamp(offset < 0 ? natural * spread : std::exp(natural * spread) - offset, low,
                      high);
  }

  float spread = 0;  // 0 for one that the axis does not have.
  float low = 0;
  float high = 0;
  // If not negative, the spread is that of the logarithm of the value plus this.
  float offset = -1;
};
using Priors = std::array<Prior, kParameterCount>;

// What the data sheet says of one axis, along the body's.
struct AxisSheet {
  AxisSheet(const v1::Thrusters& sheet, bool planar, int which);

  bool is_throttle() const { return axis == 0; }
  bool turns() const { return axis >= kFirstTurnAxis; }
  bool has_control() const { return accel > 0; }
  Priors Plausible() const;
  void SetLane(const AxisParameters& values, size_t lane, Response& response) const;

  int axis;
  bool moves;  // A planar ship lacks three.
  bool commands_rate = false;
  bool on_off = false;
  bool reverses = true;  // Whether the stick may go below 0.
  float accel = 0;
  float reverse_accel = 0;
  float full_rate = 0;
  float usual_accel = 0;  // Its own, or the throttle's if it has no control.
  AxisParameters declared{};
};

}  // namespace sortie::pilot::thruster
