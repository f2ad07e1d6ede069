#pragma once

#include <array>
#include <cstdint>
#include <limits>
#include <map>
#include <set>
#include <string>
#include <vector>

namespace sortie::jsbsim {

// What the bridge counted, in one run or in several.
struct Figures {
  static constexpr double kNone = -std::numeric_limits<double>::infinity();

  Figures& operator+=(const Figures& other);
  // Of the worst control.
  double StickReversalsPerS() const;

  double seconds = 0;
  int crashes = 0;     // Aircraft lost to anything but guns.
  int break_ups = 0;   // Those of the crashes in which Aircraft::broken came true.
  int collisions = 0;  // Each is two crashes.
  int departures = 0;
  // Of the aircraft that pilots fly.
  double max_g = kNone;
  double min_g = -kNone;
  double max_alpha_deg = kNone;
  double max_sideslip_deg = 0;
  double max_bank_deg = 0;
  double max_low_bank_deg = 0;
  std::array<int64_t, 4> stick_reversals{};  // Of pitch, roll, yaw and throttle.
  double stick_s = 0;                        // In which those were counted.
  double afterburner_s = 0;
  double rudder_stop_s = 0;  // Within stick_s.

  int waypoints = 0;
  int reached = 0;

  int decided = 0;
  int rival_crashes = 0;  // These are not among the crashes.
  std::array<int, 2> wins{};
  int64_t shots = 0;
  int64_t hits = 0;
  std::array<std::map<std::string, double>, 2> maneuver_s;  // For each side.

  double squared_error_m2 = 0;
  int64_t error_samples = 0;
  double worst_error_m = 0;
  double leader_max_g = 0;

  double flown_m = 0;
  double without_terrain_m = 0;  // Of that, where the elevation files have nothing.
  double least_clearance_m = -kNone;
  int tiles = 0;

  int took_off = 0;
  int landed = 0;
  int parked = 0;
  int go_arounds = 0;
  int excursions = 0;  // Runs in which it touched down or rolled at speed off the runway.
  double worst_sink_mps = 0;
  double worst_off_centre_m = 0;  // On the runway, at speed.
  double worst_crosswind_mps = 0;
  double worst_threshold_stalls = 0;  // Indicated airspeed there, over the stall speed.

  std::set<std::string> problems;       // That the server reported.
  std::vector<std::string> recordings;  // Their names on the server.
};

}  // namespace sortie::jsbsim
