// The one law by which every axis of a thruster craft is taken to move.
#pragma once

#include <array>

#include "pilot/core/controls.h"
#include "pilot/core/wide.h"

namespace sortie::pilot::thruster {

// The first six lanes are the axes.
inline Wide AxisLanes(const Vec3& travel, const Vec3& turn) {
  return Wide{travel.x(), travel.y(), travel.z(), turn.x(), turn.y(), turn.z()};
}
inline Wide AxisLanes(const PerAxis& values) { return AxisLanes(Travel(values), Turn(values)); }
inline Vec3 TravelLanes(Wide lanes) { return {lanes[0], lanes[1], lanes[2]}; }
inline Vec3 TurnLanes(Wide lanes) { return {lanes[3], lanes[4], lanes[5]}; }
inline PerAxis PerAxisOf(Wide lanes) { return Join(TravelLanes(lanes), TurnLanes(lanes)); }

inline constexpr uint32_t kTravelAxes = 0b000111;
inline constexpr uint32_t kTurnAxes = 0b111000;
constexpr uint32_t AxisBit(int axis) { return 1U << static_cast<unsigned>(axis); }

// The mean of a decay over x time constants, against its start: (1 - e^-x) / x.
template <Number N>
N MeanOfDecay(N x) {
  const N series = 1 + x * (1.0F / 2 + x * (1.0F / 6 + x * (1.0F / 24)));
  return series / (x * series + 1);
}

// A rate r is a speed along one of the body's axes, or a rate of turn about one. The stick u goes
// through a dead zone and a curve to a setting, which an actuator a follows with a lag. Then
//
//   r' = clamp(gain a + idle - ease r, -reverse_limit, limit) - drag r + outside
//
// A stick that commands a force has no ease and no limit. One that commands a rate has a gain of
// that rate times its ease. Grip is drag on the two axes across the nose. `outside` is gravity and
// other pushes, and the share of the velocity that turning the body moves from one axis to another.
//
// Each lane is an axis of one craft, or in a fit one guess at a single axis.
struct Response {
  // Stands for no thrust at all, and can be divided by.
  static constexpr float kAbsent = 1e-7F;
  static constexpr float kUnlimited = 1e12F;

  struct Conditions {
    Wide rate;
    Wide push;       // An acceleration.
    Wide transport;  // What turning the body alone would do to the rate, each second.
    Wide speed_mps;  // Of the whole craft.
    Wide slip_mps;   // By which that exceeds the speed along the nose.
    float boost;     // From 0 to 1.
    float dt_s;
  };
  struct Answer {
    Wide accel;   // The mean over the step.
    Wide yields;  // The share of a further push that would show in it.
    Wide decay;   // The share of an error in the rate that the step takes away.
    Mask limited;
  };
  struct Actuator {
    Wide mean;  // Over a step.
    Wide end;
  };

  Wide SettingAt(Wide stick) const {
    const Wide size = Curve(Max(Abs(stick) - dead_zone, 0) / (1 - dead_zone));
    return stick < 0 ? -size : size;
  }

  // The inverse, by Newton's method. It crosses the dead zone over the last bit of the setting, so
  // that the stick rests in the centre.
  Wide StickAt(Wide setting) const {
    constexpr float kCrossing = 2e-3F;
    const Wide size = Min(Abs(setting), 1);
    Wide x = Sqrt(size);
    for (int i = 0; i < 5; ++i) {
      const Wide slope = curve[0] + x * (2 * curve[1] + 3 * x * curve[2]);
      x = Clamp(x - (Curve(x) - size) / Max(slope, 0.05F), 0, 1);
    }
    const Wide stick = dead_zone * Min(size * (1 / kCrossing), 1) + (1 - dead_zone) * x;
    return setting < 0 ? -stick : stick;
  }

  Actuator Actuate(Wide from, Wide setting, Wide dt_s) const {
    const Wide lags = dt_s * per_lag;
    const Wide left = (from - setting) * MeanOfDecay(lags);
    return {setting + left, from - left * lags};
  }

  Answer AnswerTo(const Actuator& actuator, const Conditions& at) const {
    const Wide drag = Drag(at);
    const Wide free = Unpowered(at, drag);
    const Wide lasts = MeanOfDecay((ease + drag) * at.dt_s);
    const Wide lasts_if_limited = MeanOfDecay(drag * at.dt_s);
    // A stiff axis has forgotten the start of the step by its end.
    const Wide setting = actuator.end + (actuator.mean - actuator.end) * Min(2 * lasts, 1);
    const Wide thrust = setting * GainTowards(setting, at.boost) + idle + boost_push * at.boost;
    const Wide unlimited =
        lasts * ((ease > 0 ? Max(thrust, ease * least_rate) - ease * at.rate : thrust) + free);
    const Wide floor = Min((least_rate - at.rate) * (1 / at.dt_s),
                           lasts_if_limited * (least_rate > 0 ? free + gain : free));
    const Wide accel =
        Min(Max(unlimited, ease > 0 ? lasts_if_limited * (free - reverse_limit) : floor),
            lasts_if_limited * (free + limit * (1 + boost_limit * at.boost)));
    const Mask limited = accel != unlimited;
    return {accel, limited ? lasts_if_limited : lasts,
            (limited ? lasts_if_limited * drag : lasts * (ease + drag)) * at.dt_s, limited};
  }

  // Dynamic inversion: the setting that gives this mean acceleration over the step, if nothing
  // limits it.
  Wide SettingFor(Wide accel, const Conditions& at) const {
    const Wide drag = Drag(at);
    const Wide thrust = accel / MeanOfDecay((ease + drag) * at.dt_s) + ease * at.rate -
                        Unpowered(at, drag) - idle - boost_push * at.boost;
    return thrust / GainTowards(thrust, at.boost);
  }

  Wide Drag(const Conditions& at) const {
    return (linear_drag + square_drag * at.speed_mps) * (1 + boost_drag * at.boost);
  }
  Wide GainTowards(Wide way, float boost) const {
    return way > 0 ? gain * (1 + boost_gain * boost)
                   : reverse_gain * (1 + boost_reverse_gain * boost);
  }

  Wide dead_zone;
  std::array<Wide, 3> curve;  // The weights of x, x² and x³.
  Wide per_lag;
  Wide gain;
  Wide reverse_gain;
  Wide idle;
  Wide ease;
  Wide limit;
  Wide reverse_limit;
  Wide least_rate;  // The stick cannot take it lower.
  Wide linear_drag;
  Wide square_drag;
  Wide carry;      // The share of the velocity that turns with the body.
  Wide slip_gain;  // What grip gives back along the nose.
  // What boost adds: as shares, but for the push.
  Wide boost_gain;
  Wide boost_reverse_gain;
  Wide boost_limit;
  Wide boost_drag;
  Wide boost_push;

 private:
  Wide Curve(Wide x) const { return x * (curve[0] + x * (curve[1] + x * curve[2])); }
  Wide Unpowered(const Conditions& at, Wide drag) const {
    return at.push + (1 - carry) * at.transport + slip_gain * at.slip_mps - drag * at.rate;
  }
};

}  // namespace sortie::pilot::thruster
