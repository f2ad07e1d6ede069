#pragma once

#include <array>

#include "pilot/families/wing/control/air_data.h"
#include "pilot/families/wing/control/linear_fit.h"

namespace sortie::pilot::wing {

// Holds a rate of turn about one axis with one control. It learns what the control does, how late,
// and what else turns the aircraft, and cancels whatever that model leaves over.
class RateLoop {
 public:
  // Angular accelerations at the stall speed, which grow with the dynamic pressure.
  struct Guess {
    float gain;     // At full stick.
    float damping;  // For each rad/s.
    Vec3 others;    // For each unit of the three other things that turn it.
    Vec3 others_spread;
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
  float Bandwidth(float delay_s) const { return 1 / (0.05F + 1.25F * (lag_s() + delay_s)); }
  float gain() const;
  float damping() const { return std::min(weights()[kRate], -0.05F * gain()); }

  float lag_s() const { return kLagsS[best_]; }
  float surface() const { return models_[best_].surface; }  // Where the control has got to.
  bool is_known() const { return known_; }
  // -1 if the host has wired the control backwards.
  float wiring() const { return wiring_; }

 private:
  enum Term { kOffset, kStick, kRate, kOthers };
  using Fit = LinearFit<6>;
  static constexpr std::array kLagsS = {0.012F, 0.06F, 0.14F, 0.3F};

  // There is one for each lag, and the one that predicts best is flown.
  struct Model {
    Fit fit;
    float surface = 0;
    Fit::Terms quick = Fit::Terms::Zero();  // The terms, smoothed for the fit.
    Fit::Terms slow = Fit::Terms::Zero();   // And for what is left over.
    float error = 0;
  };

  const Fit::Terms& weights() const { return models_[best_].fit.weights(); }
  void CheckWiring();

  float guessed_gain_;
  std::array<Model, kLagsS.size()> models_;
  size_t best_ = 1;
  float quick_accel_ = 0;
  float slow_accel_ = 0;
  float learnt_s_ = 0;
  float wiring_ = 1;
  bool started_ = false;
  bool known_ = false;
};

}  // namespace sortie::pilot::wing
