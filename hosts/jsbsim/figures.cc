#include "hosts/jsbsim/figures.h"

#include <algorithm>

namespace sortie::jsbsim {

Figures& Figures::operator+=(const Figures& other) {
  seconds += other.seconds;
  crashes += other.crashes;
  break_ups += other.break_ups;
  collisions += other.collisions;
  departures += other.departures;
  max_g = std::max(max_g, other.max_g);
  min_g = std::min(min_g, other.min_g);
  max_alpha_deg = std::max(max_alpha_deg, other.max_alpha_deg);
  max_sideslip_deg = std::max(max_sideslip_deg, other.max_sideslip_deg);
  max_bank_deg = std::max(max_bank_deg, other.max_bank_deg);
  max_low_bank_deg = std::max(max_low_bank_deg, other.max_low_bank_deg);
  for (size_t i = 0; i < stick_reversals.size(); ++i)
    stick_reversals[i] += other.stick_reversals[i];
  stick_s += other.stick_s;
  afterburner_s += other.afterburner_s;
  waypoints += other.waypoints;
  reached += other.reached;
  decided += other.decided;
  rival_crashes += other.rival_crashes;
  rudder_stop_s += other.rudder_stop_s;
  shots += other.shots;
  hits += other.hits;
  for (size_t side = 0; side < wins.size(); ++side) {
    wins[side] += other.wins[side];
    for (const auto& [name, flown_s] : other.maneuver_s[side]) maneuver_s[side][name] += flown_s;
  }
  squared_error_m2 += other.squared_error_m2;
  error_samples += other.error_samples;
  worst_error_m = std::max(worst_error_m, other.worst_error_m);
  leader_max_g = std::max(leader_max_g, other.leader_max_g);
  took_off += other.took_off;
  landed += other.landed;
  parked += other.parked;
  go_arounds += other.go_arounds;
  excursions += other.excursions;
  worst_sink_mps = std::max(worst_sink_mps, other.worst_sink_mps);
  worst_off_centre_m = std::max(worst_off_centre_m, other.worst_off_centre_m);
  worst_crosswind_mps = std::max(worst_crosswind_mps, other.worst_crosswind_mps);
  worst_threshold_stalls = std::max(worst_threshold_stalls, other.worst_threshold_stalls);
  problems.insert(other.problems.begin(), other.problems.end());
  recordings.insert(recordings.end(), other.recordings.begin(), other.recordings.end());
  flown_m += other.flown_m;
  without_terrain_m += other.without_terrain_m;
  least_clearance_m = std::min(least_clearance_m, other.least_clearance_m);
  tiles += other.tiles;
  return *this;
}

double Figures::StickReversalsPerS() const {
  return stick_s > 0 ? static_cast<double>(std::ranges::max(stick_reversals)) / stick_s : 0;
}

}  // namespace sortie::jsbsim
