#pragma once

#include "pilot/families/wing/control/air_data.h"
#include "pilot/families/wing/control/linear_fit.h"

namespace sortie::pilot::wing {

// The wing's lift against its angle of attack, and where it stalls. A lift of 1 is what the sheet's
// stall speed stands for, so that the load is the lift times AirData::pressure.
class LiftCurve {
 public:
  explicit LiftCurve(const v1::FixedWing& wing);

  // With flaps, gear or air brakes out it is not `clean`, and only follows how the curve has
  // shifted.
  void Learn(const AirData& air, float elevator, float aileron, bool clean, float dt_s);
  void Doubt(float share) { fit_.Doubt(fit_.weights().cwiseAbs() * share); }

  float LiftAt(float alpha) const { return offset_ + slope() * alpha; }
  float AlphaFor(float lift) const { return (lift - offset_) / slope(); }
  // What full aileron adds or takes away, as flaperons may.
  float aileron_lift() const { return fit_.weights()[3]; }
  float slope() const { return fit_.weights()[1]; }
  // What the flaps can be trusted to add at the stall, which is less than they add below it.
  float flap_lift() const { return 0.6F * std::max(shift_, 0.0F); }
  // The most that is safe, and the most to ask for now: new ground is entered slowly.
  float max_alpha() const { return std::min(sheet_alpha_, stall_alpha_ - Radians(0.7F)); }
  float next_alpha() const { return std::min(max_alpha(), known_alpha_ + Radians(3)); }
  // Beyond this the wing is taken to have stalled.
  float stall_alpha() const {
    return std::min({sheet_alpha_ + Radians(2), stall_alpha_,
                     std::max(known_alpha_, AlphaFor(1.15F + flap_lift()))});
  }

 private:
  void FeelForStall(float alpha, float lift, float dt_s);

  float sheet_alpha_;
  LinearFit<5> fit_;  // Of 1, the angle, the elevator, the aileron and the rate of roll.
  float offset_;      // Of the line through the present point.
  float shift_ = 0;   // From the clean curve.
  bool knows_clean_ = false;
  float stall_alpha_ = kPi / 2;
  float known_alpha_ = Radians(7);
  // The best of the present pull.
  float peak_alpha_ = 0;
  float peak_worth_ = -kFar;
  float peak_age_s_ = 0;
};

}  // namespace sortie::pilot::wing
