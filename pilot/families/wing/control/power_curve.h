#pragma once

#include "pilot/families/wing/control/envelope.h"
#include "pilot/families/wing/control/linear_fit.h"
#include "pilot/families/wing/control/spool.h"

namespace sortie::pilot::wing {

// Learns thrust and drag, and gives the throttle for a push.
class PowerCurve {
 public:
  using Fit = LinearFit<7>;

  PowerCurve();

  // About the step just ended.
  struct Sample {
    float throttle;
    bool afterburner;
    bool usual;  // Flying, and not stalled.
    bool clean;  // Otherwise the drag that is left over is put down to flaps, gear or air brakes.
    float dt_s;
  };
  void Learn(const Sample& sample, const AirData& air);
  void Doubt(float share) { fit_.Doubt(fit_.weights().cwiseAbs() * share); }
  // The envelope's thrust is that `with_afterburner`, or without.
  void Describe(const AirData& air, bool with_afterburner, Envelope& envelope) const;

  // For a push along the path, in g, at this load. From 1 to 2, it is the share of the afterburner
  // that it would take. With a `haste` over 1, it is moved further while the engine catches up.
  float ThrottleFor(float push, float load, float haste, const AirData& air) const;
  float lag_s() const { return spool_.lag_s(); }

  const Fit& fit() const { return fit_; }
  void Adopt(const Fit& fit, float lag_s);

 private:
  Fit::Terms TermsFor(float engine, float burner, float load, const AirData& air) const;
  void KeepPlausible();

  Fit fit_;
  Spool spool_;
  float engine_ = 0.5F;
  float burner_ = 0;
  float hanging_drag_ = 0;  // Of flaps, gear and air brakes, as the form drag is.
  Fit::Terms slow_terms_ = Fit::Terms::Zero();
  float slow_push_ = 0;
  float running_s_ = 0;
};

}  // namespace sortie::pilot::wing
