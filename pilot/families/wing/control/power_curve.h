#pragma once

#include "pilot/families/wing/control/envelope.h"
#include "pilot/families/wing/control/linear_fit.h"

namespace sortie::pilot::wing {

// Learns thrust and drag, and holds a speed with the throttle.
class PowerCurve {
 public:
  using Fit = LinearFit<5>;

  PowerCurve();

  // `throttle` is what drove the step just ended.
  // Unless it is `clean`, the drag is not the aircraft's own, and is only allowed for.
  void Learn(const AirData& air, float throttle, bool usual, bool clean, float dt_s);
  void Doubt(float share) { fit_.Doubt(fit_.weights().cwiseAbs() * share); }
  void Describe(const AirData& air, Envelope& envelope) const;

  // For a push along the path, in g.
  float ThrottleFor(float push, const AirData& air, const Envelope& envelope) const;

  const Fit& fit() const { return fit_; }
  void Adopt(const Fit& fit);

 private:
  void KeepPlausible();

  Fit fit_;
  float engine_ = 0.5F;
  Fit::Terms slow_terms_ = Fit::Terms::Zero();
  float slow_push_ = 0;
  float running_s_ = 0;
};

}  // namespace sortie::pilot::wing
