#pragma once

#include "pilot/families/wing/control/air_data.h"

namespace sortie::pilot::wing {

struct EnvelopeTuning {
  // The most lift that a push can have, as a share of the sheet's. More risks an inverted stall;
  // less makes a push-over slow.
  float negative_lift = 0.3F;
  // In rad/s, whatever the ailerons could do. More makes a roll harder to stop on its mark; less
  // wastes an agile aircraft.
  float max_roll_rate = 3.5F;
  // The heading loop's time constant is this many of the bank loop's, plus the time to roll this
  // far. Less, and the heading swings past; more, and turns tail off slowly.
  float heading_bank_lags = 2.2F;
  float heading_roll_rad = 0.5F;

  // The search for the best speeds tries this many, from a multiple of the stall speed (at most a
  // share of the greatest speed) to a share of the greatest. Fewer make them coarse; a wider range
  // lets them lie where avoidance steps in.
  int search_speeds = 32;
  float search_from_stall = 1.3F;
  float search_from_at_most = 0.9F;
  float search_to = 0.95F;
  // The best turn speed is the fastest that gives this share of the best rate, which is much the
  // same over a wide band. Less gives up rate for speed; 1 gives up speed for next to nothing.
  float as_good_a_turn = 0.995F;
};
inline constexpr EnvelopeTuning kEnvelope;

// What an aircraft can do at its present altitude, as learnt so far. Speeds are true airspeeds, and
// loads are in g.
struct Envelope {
  float Pressure(float speed_mps) const { return Square(speed_mps / sheet_stall_mps); }
  float MaxLoad(float speed_mps) const { return std::min(max_g, lift * Pressure(speed_mps)); }
  float MinLoad(float speed_mps) const {
    return std::max(min_g, -kEnvelope.negative_lift * Pressure(speed_mps));
  }
  float Thrust(float speed_mps) const {
    return std::max(jet + propeller * sheet_stall_mps / std::max(speed_mps, sheet_stall_mps), 0.0F);
  }
  float Drag(float speed_mps, float load) const {
    const float pressure = std::max(Pressure(speed_mps), 0.1F);
    return idle_drag + form_drag * pressure + lift_drag * Square(load) / pressure;
  }
  // What is left to climb or to gain speed with, at full power.
  float Excess(float speed_mps, float load) const {
    return Thrust(speed_mps) - Drag(speed_mps, load);
  }
  // The most that it can pull without losing speed or height.
  float SustainedLoad(float speed_mps) const {
    return std::min(MaxLoad(speed_mps), std::sqrt(std::max(Excess(speed_mps, 0), 0.0F) *
                                                  Pressure(speed_mps) / lift_drag));
  }
  float RollRate(float speed_mps) const {
    return std::min(roll_per_mps * speed_mps, kEnvelope.max_roll_rate);
  }
  float RollTime(float angle, float speed_mps) const {
    return std::abs(angle) / RollRate(speed_mps) + roll_lag_s;
  }
  // How fast an error of heading can be closed without swinging past; 1/s.
  float HeadingGain(float speed_mps) const {
    return 1 / (kEnvelope.heading_bank_lags / bank_gain +
                kEnvelope.heading_roll_rad / RollRate(speed_mps));
  }
  // In level flight, with the flaps as they are.
  float AlphaAt(float speed_mps) const {
    return no_lift_alpha + alpha_per_lift / Pressure(speed_mps);
  }
  float SpeedAt(float alpha) const {
    return sheet_stall_mps * std::sqrt(alpha_per_lift / std::max(alpha - no_lift_alpha, 1e-3F));
  }
  float stall_mps() const { return sheet_stall_mps / std::sqrt(lift); }
  float corner_mps() const { return stall_mps() * std::sqrt(max_g); }

  // Works out the best speeds from the rest.
  void FindBestSpeeds();

  float sheet_stall_mps = 1;
  float max_speed_mps = 1;
  float cruise_mps = 1;
  float max_g = 1;
  float min_g = 0;
  float lift = 0.9F;  // The share of the sheet's that can be had.
  float no_lift_alpha = 0;
  float alpha_per_lift = 0.25F;
  float engine_lag_s = 1;
  float jet = 0;
  float propeller = 0;
  float idle_drag = 0;
  float form_drag = 0;
  float lift_drag = 1;
  float roll_per_mps = 1;
  // What ailerons that lift add in a steady roll to the right, for each rad/s over the speed; and
  // the most that they add or take away.
  float rolling_lift_mps = 0;
  float most_rolling_lift = 0;
  float rolling_drag = 0;  // For each g that they add.
  float roll_lag_s = 1;
  float bank_gain = 1;     // How fast an error of bank is closed; 1/s.
  float load_lag_s = 1;    // The time constant with which the load follows.
  float smooth_lag_s = 1;  // The same, when weak controls are to be kept off their stops.

  float best_turn_mps = 1;
  float best_climb_mps = 1;
  float top_speed_mps = 1;  // In level flight.
  float climb_mps = 0;
};

}  // namespace sortie::pilot::wing
