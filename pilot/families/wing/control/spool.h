#pragma once

#include "pilot/core/math.h"

namespace sortie::pilot::wing {

// Learns how slowly the engines follow the throttle. The changes of thrust are regressed on those
// of the throttle, for several lags side by side, and the lag that explains most is believed.
class Spool {
 public:
  // `thrust` is in g, and may be off by anything that changes slowly. Unless it `can_tell`, the
  // sample only moves the engines on.
  void Learn(float throttle, float thrust, bool can_tell, float dt_s);

  float lag_s() const { return lag_s_; }
  void SetLag(float lag_s);
  // For the throttle's whole travel, at the rate of its recent moves; 0 until that is known.
  float thrust_per_throttle() const { return thrust_per_throttle_; }

 private:
  using PerLag = Eigen::Array<float, 5, 1>;

  PerLag engines_ = PerLag::Constant(0.5F);
  PerLag mean_engines_ = engines_;
  float mean_thrust_ = 0;
  // Integrals of the engines' changes times the thrust's, and times themselves.
  PerLag products_ = PerLag::Zero();
  PerLag squares_ = PerLag::Zero();
  // Too long a lag only makes the throttle gentle.
  float lag_s_ = 1;
  float thrust_per_throttle_ = 0;
};

}  // namespace sortie::pilot::wing
