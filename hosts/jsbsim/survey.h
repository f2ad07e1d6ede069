#pragma once

#include "hosts/jsbsim/aircraft.h"

namespace sortie::jsbsim {

struct Stance {
  bool tail_wheel = false;
  double pitch_rad = 0;
  double height_m = 0;  // Of the centre of gravity, before the springs give.
};

// What the bridge finds out about an aircraft before the first flight.
struct Survey {
  Rigging rigging;
  double span_m = 0;
  double length_m = 0;
  double height_m = 0;
  double level_alpha_rad = 0;  // Gives about 1 g at the start.
  btVector3 power{1, 1, 1};    // In roll, pitch and yaw at full travel there, in rad/s².
  double thrust_n = 0;         // At full throttle.
  // The most throttle that leaves the afterburner unlit. Empty if the throttle cannot light one.
  std::optional<float> dry_throttle;
  double run_up_s = Aircraft::kRunUpS;  // Longer for a rotor.
  std::optional<Stance> stance;         // Empty without wheels both ahead of and behind its weight.
};

// Holds one aircraft at `start` and tries its controls. Throws std::runtime_error if it cannot fly.
Survey SurveyAircraft(const Hangar& hangar, Start start);

}  // namespace sortie::jsbsim
