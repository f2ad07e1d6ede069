#pragma once

#include <array>

#include "pilot/core/math.h"
#include "pilot/core/memory_types.h"

namespace sortie::pilot::rotor {

// What one control does: the collective to the push along the craft's up, or a stick to its turning
// about one axis. A Kalman filter fits
//
//   acceleration + lag × jerk = power × control - damping × rate - stiffness × tilt + the rest.
//
// A stick that commands a torque has little damping, one that commands a rate has much, and one
// that commands a tilt has stiffness too. Both sides are band-passed first, so the trim, the wind
// and the load, which change slowly, need no terms.
class Channel {
 public:
  enum Signal { kAccel, kControl, kRate, kTilt, kAirflow, kFirstOther, kSignals = kFirstOther + 3 };
  using Signals = Eigen::Matrix<float, kSignals, 1>;

  // `power` is a guess that may be out by about `doubt`. The other doubts are the usual, times
  // `more`.
  Channel(float power, float doubt, float more = 1);

  // Each is a mean over the step.
  void Learn(const Signals& signals, float dt_s);
  // The next step does not follow from the last.
  void Interrupt() { steps_ = 0; }

  // At full travel. It is too high by the doubt that remains, which errs towards gentle commands.
  float power() const { return power_; }
  bool is_known() const { return is_known_; }
  float lag_s() const { return lag_s_; }
  // What a unit of rate, and of tilt, takes away.
  float damping() const { return std::max(-terms_[kRate], 0.0F); }
  float stiffness() const { return stiffness_; }
  // The power of another control here, counting on from this one.
  float coupling(int other) const { return is_known_ ? terms_[kFirstOther + other] : 0; }

  void Save(saved::Rotor& out, float trim) const;
  // Returns the trim.
  std::optional<float> Restore(const saved::Rotor& memory, int index);

 private:
  // Two stages take out what is slow, and two take out noise.
  template <class Value>
  struct BandPass {
    explicit BandPass(const Value& value) : slow{value, value * 0}, band{value * 0, value * 0} {}
    Value Pass(Value value, float slow_s, float noise_s, float dt_s) {
      for (Value& stage : slow) value -= stage += (value - stage) * (dt_s / (dt_s + slow_s));
      for (Value& stage : band) value = stage += (value - stage) * (dt_s / (dt_s + noise_s));
      return value;
    }

    std::array<Value, 2> slow;
    std::array<Value, 2> band;
  };

  void Conclude();

  Signals terms_ = Signals::Zero();  // That of kAccel is the jerk's.
  Eigen::Matrix<float, kSignals, kSignals> covariance_;
  Signals last_ = Signals::Zero();
  BandPass<Signals> causes_{Signals::Zero()};
  BandPass<float> accel_{0};
  float misfit_ = 0;  // The recent mean square of the fit's error.
  float power_ = 1;
  float lag_s_;
  float stiffness_ = 0;
  int steps_ = 0;  // Without a break, up to 2.
  bool is_known_ = false;
};

}  // namespace sortie::pilot::rotor
