#pragma once

#include <LinearMath/btVector3.h>

#include <string>

namespace sortie::arena {

// How a ship really behaves. The defaults are the reference hover ship.
struct ShipSpec {
  // The data sheet that declares these figures to the pilots.
  std::string Sheet() const;
  // With every force and torque multiplied.
  ShipSpec Scaled(double thrust, double torque) const;

  btVector3 size_m{7.6, 5, 2};
  double cruise_mps = 30;
  double boost_mps = 55;
  double ahead_mps2 = 25;
  double astern_mps2 = 18;
  double sideways_mps2 = 15;
  double vertical_mps2 = 15;
  btVector3 turn_dps{150, 90, 90};  // Roll, pitch, yaw.
  double turn_dps2 = 360;
  double lag_s = 0.08;

  double round_mps = 300;
  double rounds_per_s = 6;
  double range_m = 250;
  double damage = 0.02;

  // Other kinds of flight model.
  bool stick_commands_torque = false;
  bool stick_commands_speed = false;
  bool falls = false;
  double drag_per_s = 0;  // Data sheets do not declare this.
};

}  // namespace sortie::arena
