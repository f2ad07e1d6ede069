#pragma once

#include "pilot/core/memory_types.h"
#include "pilot/families/wing/control/air_data.h"
#include "pilot/families/wing/control/linear_fit.h"

namespace sortie::pilot::wing {

// A lift of 1 is that of the sheet's stall speed, and a pressure of 1 is that at this speed.
struct LiftCurveTuning {
  // The first guess of the lift at no angle and for each radian, and how far off those and the
  // controls' terms may be. Wider spreads learn sooner, and follow the first noise further.
  float first_offset = 0.1F;
  float first_slope = 4;
  float offset_spread = 0.3F;
  float slope_spread = 2;
  float control_spread = 0.08F;
  // Process noise: how far each weight may drift in a second. More follows a change sooner, and
  // wanders in steady flight.
  float offset_drift = 0.01F;
  float slope_drift = 0.06F;
  float control_drift = 0.002F;
  // Measurement noise at 60 Hz, in lift and in g. More learns slowly; less fits gusts.
  float noise_lift = 0.02F;
  float noise_g = 0.05F;
  // Bounds on the slope and on the lift of full elevator. Wider lets a bad fit ask for wild angles;
  // narrower shuts out odd aircraft.
  float least_slope = 0.8F;
  float most_slope = 20;
  float least_elevator_lift = -0.3F;
  float most_elevator_lift = 0.1F;
  // It learns only within these, where the curve is straight. Wider bends the line with stalled or
  // skidding flight; narrower leaves it little to learn from.
  float least_pressure = 0.3F;
  float least_alpha = -Radians(6);
  float below_no_lift = Radians(4);  // If that is lower, as with flaps.
  float watched_past_stall = Radians(4);
  float most_sideslip = Radians(12);
  float fitted_past_max = Radians(0.5F);
  // The time constants of the line's offset and of the flaps' shift. Shorter passes noise on to the
  // elevator; longer leaves the load wrong after a change.
  float offset_memory_s = 0.2F;
  float shift_memory_s = 1.5F;
  // Up to this rate of roll, in rad/s, the ailerons' lift is made up for. More stalls after a roll.
  float rolling_rate = 0.4F;
  // It allows for this multiple of the ailerons' fitted lift, or of the most that it has felt,
  // which is forgotten in this time. Less or sooner passes the g limit; more cannot roll in a pull.
  float aileron_margin = 1.9F;
  float felt_aileron_margin = 1.1F;
  float felt_aileron_s = 120;
  float least_felt_aileron = 0.05F;

  // The stall is where the slope falls below this share of the line's. More finds it early and
  // wastes lift; less finds it only once the wing has let go.
  float stalled_slope = 0.15F;
  // It counts once the lift has fallen this far short, this far past the peak and within this time
  // of it. Smaller margins or a longer time take gusts for stalls; the reverse misses gentle ones.
  float stall_drop = 0.02F;
  float stall_past_peak = Radians(0.7F);
  float pull_s = 2;
  // Ailerons that add more lift than this void the comparison. More takes a roll for a stall.
  float most_aileron_lift = 0.02F;
  // Those that can add over this are reckoned with. A flight computer may move them while the stick
  // is still, so all that they can add is put on the drop that counts. More takes such a move for a
  // stall; less puts errors of the fit down to them.
  float lifting_ailerons = 0.1F;
  // No wing stalls below this. Less believes false stalls; more flies a poor wing into its stall.
  float least_stall_alpha = Radians(7);
  // A stall that was only a gust is forgotten at this rate. Faster meets a real one again sooner.
  float stall_forgotten_per_s = Radians(0.004F);
  // It keeps this far under a stall that it has felt, and asks for this much beyond the angles that
  // it has tried. A thinner margin or a longer step stalls; the reverse wastes lift or time.
  float stall_margin = Radians(0.7F);
  float untried_step = Radians(3);
  // Until one is felt, the stall is assumed this far past the sheet's angle, or at this much over
  // the usable lift. Less starts recoveries from sound flight; more starts them late.
  float stall_past_sheet = Radians(2);
  float stall_lift = 0.19F;
  // The share of the flaps' lift that is still there at the stall. More approaches too slowly;
  // less, too fast.
  float flap_share = 0.6F;
  // The share of the sheet's lift that it uses on trust. More stalls in a hard pull; less wastes
  // the wing.
  float trusted_lift = 0.96F;
  // A sheet may be too careful, so it goes this far past the angles at which the lift has been felt
  // to rise, up to an angle that few wings stall at and up to this lift. More risks a stall; less
  // leaves a stall speed that is too high to waste the wing.
  float daring_step = Radians(0.7F);
  float daring_alpha = Radians(13.5F);
  float daring_lift = 1.35F;
};
inline constexpr LiftCurveTuning kLiftCurve;

// The wing's lift against its angle of attack, and where it stalls. A lift of 1 is what the sheet's
// stall speed stands for, so that the load is the lift times AirData::pressure.
class LiftCurve {
 public:
  explicit LiftCurve(const v1::FixedWing& wing);

  // With flaps, gear or air brakes out it is not `clean`, and only follows how the curve has
  // shifted.
  void Learn(const AirData& air, float elevator, float aileron, bool clean, float dt_s);
  void Doubt(float share) { fit_.Doubt(fit_.weights().cwiseAbs() * share); }

  float LiftAt(float alpha) const { return offset_ + held_aileron_lift_ + slope() * alpha; }
  float AlphaFor(float lift) const { return (lift - LiftAt(0)) / slope(); }
  // What full aileron adds or takes away, as flaperons may.
  float aileron_lift() const { return fit_.weights()[3]; }
  // The most that this much aileron may. A flight computer multiplies small moves, and not large
  // ones, so it goes by the largest that it has felt.
  float MostAileronLift(float aileron) const;
  // The most aileron for which that is within this lift.
  float AileronFor(float lift) const;
  // What a steady roll adds, for each rad/s times AirData::slowness, if it takes this much aileron.
  float RollingLift(float aileron) const { return aileron_lift() * aileron + fit_.weights()[4]; }
  // Whether they lift enough to be reckoned with, and how much of the load is then theirs.
  bool has_lifting_ailerons() const { return MostAileronLift(1) > kLiftCurve.lifting_ailerons; }
  float RollingLoad(const AirData& air, float elevator) const;
  float slope() const { return fit_.weights()[1]; }
  // What the flaps can be trusted to add at the stall, which is less than they add below it.
  float flap_lift() const { return kLiftCurve.flap_share * std::max(shift_, 0.0F); }
  // The most that it will ask of the wing, if the angles allow.
  float usable_lift() const {
    const float alpha = std::min(known_alpha_ + kLiftCurve.daring_step, kLiftCurve.daring_alpha);
    return std::clamp(LiftAt(alpha) - shift_, kLiftCurve.trusted_lift, kLiftCurve.daring_lift) +
           flap_lift();
  }
  // The least that it learns at.
  float least_alpha() const {
    return std::min(kLiftCurve.least_alpha, AlphaFor(0) - kLiftCurve.below_no_lift);
  }
  // The most that is safe, and the most to ask for now: untried angles are entered slowly.
  float max_alpha() const { return std::min(sheet_alpha_, stall_alpha_ - kLiftCurve.stall_margin); }
  float next_alpha() const { return std::min(max_alpha(), known_alpha_ + kLiftCurve.untried_step); }
  // Beyond this the wing is taken to have stalled.
  float stall_alpha() const {
    return std::min({sheet_alpha_ + kLiftCurve.stall_past_sheet, stall_alpha_,
                     std::max(known_alpha_, AlphaFor(usable_lift() + kLiftCurve.stall_lift))});
  }

  void Save(saved::LiftCurve& out) const;
  void Restore(const saved::LiftCurve& memory);

 private:
  void FeelForStall(float alpha, float lift, float dt_s);

  float sheet_alpha_;
  LinearFit<5> fit_;             // Of 1, the angle, the elevator, the aileron and the rate of roll.
  float offset_;                 // Of the line through the present point.
  float shift_ = 0;              // From the clean curve.
  float held_aileron_lift_ = 0;  // What they add for longer than a roll takes.
  float felt_aileron_ = kLiftCurve.least_felt_aileron;
  float felt_aileron_lift_ = 0;
  bool knows_clean_ = false;
  float stall_alpha_ = kPi / 2;
  float known_alpha_ = kLiftCurve.least_stall_alpha;
  // The best of the present pull.
  float peak_alpha_ = 0;
  float peak_surplus_ = -kFar;
  float peak_age_s_ = 0;
};

}  // namespace sortie::pilot::wing
