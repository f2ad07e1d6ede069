#pragma once

#include <array>

#include "pilot/core/memory_types.h"
#include "pilot/families/wing/control/air_data.h"
#include "pilot/families/wing/control/linear_fit.h"

namespace sortie::pilot::wing {

struct RateLoopTuning {
  // The loop's time constant is this, plus a multiple of the surface's lag and the command's delay.
  // Less rings; more is sluggish, and so is every loop around it.
  float least_time_s = 0.05F;
  float time_per_lag = 1.25F;
  // The damping is taken to be at least this share of the gain. Less promises rates of roll that
  // never come; more underrates a lightly damped axis.
  float least_damping = 0.05F;
  // The lags that are fitted side by side. A surface slower than the last is flown too briskly.
  std::array<float, 4> lags_s = {0.012F, 0.06F, 0.14F, 0.3F};
  // The feedback is at least this share of the bandwidth. Less leaves a well damped axis to the
  // model alone; more makes it ring.
  float least_feedback = 0.3F;
  // The disturbance observer's time constant, on top of the lag. Shorter rings when the gain is
  // wrong; longer lets a torque act for longer.
  float observer_s = 0.12F;

  // The low-pass filter on what is fitted. Shorter fits noise; longer blurs the lags together.
  float filter_s = 0.04F;
  // Measurement noise at 60 Hz, as shares of the gain and of the acceleration. More learns slowly;
  // less fits gusts.
  float gain_noise = 0.02F;
  float accel_noise = 0.15F;
  // Until the gain is known, it is taken for no more than is sure, or than this in rad/s² at the
  // present pressure. More is slow to find a weak control at speed; less believes a gust.
  float quietest_gain = 6;
  // Process noise: each weight drifts in a second by a share of its own size plus a floor, and the
  // offset by a share of the gain. The floor is a share of the gain too. More follows damage
  // sooner, and wanders in steady flight.
  float drift = 0.03F;
  float drift_floor = 0.2F;
  float offset_drift = 0.03F;
  // Another lag is flown once its mean squared error over this time is under this share of the
  // present one's. A shorter time or a larger share flits between them; the reverse keeps a wrong
  // one.
  float error_memory_s = 8;
  float better_lag = 0.85F;
  // The gain is known after this long, and this many standard deviations from 0. Less may reverse a
  // sound control; more flies a reversed one for longer.
  float least_learning_s = 1;
  float sure_sigmas = 5;
  // Shares of the first guess: the least that the gain is taken for, and that below which a control
  // is too feeble to be called reversed. The stick fades out between their halves. Less throws a
  // dead control about; more gives up on a weak one.
  float least_gain = 0.02F;
  float feeble_gain = 0.1F;
  // Those shares hold up to this pressure, and fall in proportion beyond it. More gives up at speed
  // on a control that does not grow with it; less throws a dead one about.
  float feeble_pressure = 6;
  // How far the falloffs may be from 0 at first and drift in a second, and their bounds. Wider
  // learns a simple simulator sooner, and blames the speed for what damage or flaps have done.
  float falloff_spread = 0.3F;
  float falloff_drift = 0.01F;
  float least_falloff = -0.2F;
  float most_falloff = 1.1F;
  // The weights are carried over to a pressure that differs by this share. Less costs time.
  float pressure_step = 0.03F;
  // A control is reversed once its share beyond that has added up to this over time, and its moves
  // account for this multiple of what is left unexplained. Less of either reverses a sound control;
  // more flies a reversed one for longer.
  float reversing_evidence_s = 0.1F;
  float reversing_ratio = 6;
  // After this long, the evidence counts only under this load. More of either reverses a weak
  // rudder in a fight.
  float first_check_s = 4;
  float checking_g = 2;
  // In the background, the other lags rest once it has learnt for this long without a doubt, until
  // the mean squared error has grown by this multiple. Sooner keeps a wrong lag.
  float rivals_rest_s = 4;
  float waking_error_ratio = 4;
};
inline constexpr RateLoopTuning kRateLoop;

// Holds a rate of turn about one axis with one control, by adaptive dynamic inversion with a
// disturbance observer. With q for AirData::pressure and s for AirData::slowness, the model is
//
//   accel = q (offset + gain surface + damping s rate + weights · others) + d,
//
// where the surface follows the stick with a first-order lag. A Kalman filter fits the weights for
// each of several lags, and d is the low-passed residual of the best fit. Trim solves the model for
// accel = 0 at the wanted rate, and StickFor adds k (wanted - rate) / (q gain). That leaves
//
//   accel = (k - q s damping) (wanted - rate),
//
// and k is chosen to make that factor the Bandwidth. The observer does an integrator's work, and
// cannot wind up, since it sees the stick that was really applied.
//
// The weights hold at the present q. As that changes, the gain goes with q to the power of minus
// one fitted falloff, and the rest with another. Both are 0 for plain aerodynamics, and 1 for a
// simulator whose controls do not grow with airspeed.
class RateLoop {
 public:
  // Angular accelerations at the stall speed, which grow with the dynamic pressure.
  struct Guess {
    float gain;     // At full stick.
    float damping;  // For each rad/s.
    Vec3 others;    // For each unit of the three other things that turn it.
    Vec3 others_spread;
    Vec3 others_by_air;  // 1 for those that act through the air, and 0 for the rest.
  };

  explicit RateLoop(const Guess& guess);

  // About the step just ended, at its middle. `stick` is as it was sent.
  struct Sample {
    float stick;
    float rate;
    float accel;
    Vec3 others;
    float dt_s;
    bool usual;  // Not stalled, and not knocked.
    bool is_background = false;
  };
  void Learn(const Sample& sample, const AirData& air);
  // After damage, or anything else that may have changed the aircraft.
  void Doubt(float share);
  void ForgetMotion() { started_ = false; }

  // `delay_s` is from sending a command to its taking effect.
  float StickFor(float wanted_rate, float rate, const Vec3& others, const AirData& air,
                 float delay_s) const;
  // The stick that holds a rate once it has been reached, and the rate that a stick holds.
  float Trim(float rate, const Vec3& others, const AirData& air) const;
  // The same by the fit alone, for a state far from the present one, whose errors will not last.
  float LastingTrim(float rate, const Vec3& others, const AirData& air) const;
  float SteadyRate(const AirData& air) const { return gain() / (-damping() * air.slowness); }

  // How fast it closes an error of rate; 1/s.
  float Bandwidth(float delay_s) const {
    return 1 / (kRateLoop.least_time_s + kRateLoop.time_per_lag * (lag_s() + delay_s));
  }
  float gain() const;
  float damping() const { return std::min(weights()[kRate], -kRateLoop.least_damping * gain()); }

  float lag_s() const { return kRateLoop.lags_s[best_]; }
  float surface() const { return models_[best_].surface; }  // Where the control has got to.
  bool is_known() const { return known_; }
  // Its gain stands out from the noise, one way round or the other.
  bool is_measured() const {
    return std::abs(weights()[kStick]) > kRateLoop.sure_sigmas * models_[best_].fit.spread(kStick);
  }
  // How far the acceleration is from what it has lately been.
  float jolt() const { return std::abs(quick_accel_ - slow_accel_); }
  // -1 if the host has wired the control backwards.
  float wiring() const { return wiring_; }

  void Save(saved::RateLoop& out) const;
  void Restore(const saved::RateLoop& memory);

 private:
  enum Term { kOffset, kStick, kRate, kOthers, kStickFalloff = kOthers + 3, kRestFalloff };
  using Fit = LinearFit<kRestFalloff + 1>;

  // There is one for each lag, and the one that predicts best is flown.
  struct Model {
    Fit fit;
    float surface = 0;
    Fit::Terms quick = Fit::Terms::Zero();  // The terms, smoothed for the fit.
    Fit::Terms slow = Fit::Terms::Zero();   // And for the disturbance observer.
    float error = 0;
  };

  // Since the gain has been surely negative.
  struct Suspicion {
    float evidence_s = 0;
    // Sums of squares: of what moves of the stick account for, and of what nothing does.
    float explained2 = 0;
    float missed2 = 0;
  };

  const Fit::Terms& weights() const { return models_[best_].fit.weights(); }
  static Fit FirstFit(const Guess& guess);
  // What the gain is measured against, in judging a control to be feeble.
  float usual_gain() const {
    return guessed_gain_ * kRateLoop.feeble_pressure /
           std::max(pressure_, kRateLoop.feeble_pressure);
  }
  bool RivalsRest(const Sample& sample);
  void CarryOver(float pressure);
  void CheckWiring(float dt_s);

  float guessed_gain_;
  Vec3 others_by_air_;
  float pressure_ = 0;  // At which the weights hold.
  std::array<Model, kRateLoop.lags_s.size()> models_;
  size_t best_ = 1;
  float quick_accel_ = 0;
  float slow_accel_ = 0;
  float learnt_s_ = 0;
  float compared_s_ = 0;      // For how long the lags have been compared, since the last doubt.
  float compared_error_ = 0;  // The best one's, when they last were.
  Suspicion suspicion_;
  float wiring_ = 1;
  bool started_ = false;
  bool rivals_rest_ = false;
  bool known_ = false;
};

}  // namespace sortie::pilot::wing
