#pragma once

#include "pilot/families/wing/control/air_data.h"

namespace sortie::pilot::wing {

// What an aircraft can do at its present altitude, as learnt so far. Speeds are true airspeeds, and
// loads are in g.
struct Envelope {
  float Pressure(float speed_mps) const { return Square(speed_mps / sheet_stall_mps); }
  float MaxLoad(float speed_mps) const { return std::min(max_g, lift * Pressure(speed_mps)); }
  float MinLoad(float speed_mps) const { return std::max(min_g, -0.3F * Pressure(speed_mps)); }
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
  float RollRate(float speed_mps) const { return std::min(roll_per_mps * speed_mps, kMaxRollRate); }
  float RollTime(float angle, float speed_mps) const {
    return std::abs(angle) / RollRate(speed_mps) + roll_lag_s;
  }
  // How fast an error of heading can be closed without swinging past; 1/s.
  float HeadingGain(float speed_mps) const {
    return 1 / (2.2F / bank_gain + 0.5F / RollRate(speed_mps));
  }
  float stall_mps() const { return sheet_stall_mps / std::sqrt(lift); }
  float corner_mps() const { return stall_mps() * std::sqrt(max_g); }

  // Works out the best speeds from the rest.
  void FindBestSpeeds();

  static constexpr float kMaxRollRate = 3.5F;

  float sheet_stall_mps = 1;
  float max_speed_mps = 1;
  float cruise_mps = 1;
  float max_g = 1;
  float min_g = 0;
  float lift = 0.9F;  // The share of the sheet's that can be had.
  float jet = 0;
  float propeller = 0;
  float idle_drag = 0;
  float form_drag = 0;
  float lift_drag = 1;
  float roll_per_mps = 1;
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
