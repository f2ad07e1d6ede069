// What the pilot of an aircraft works besides the stick and the throttle.
#pragma once

#include <optional>
#include <string>

#include "sortie/types.h"

namespace sortie::arena {

// How far each has travelled, from 0 to 1.
struct SystemPositions {
  double gear = 0;  // 1 is down.
  double flaps = 0;
  double air_brakes = 0;
  double brake_left = 0;
  double brake_right = 0;
};

// The default is an aircraft with none.
struct SystemsSpec {
  // Its part of a data sheet.
  std::string Sheet() const;
  // Moves those that it has towards what is wanted. Fixed gear is always down.
  void Work(const Systems& wanted, double dt_s, SystemPositions& positions) const;
  // What they add to the airframe's coefficients.
  double Lift(const SystemPositions& positions) const { return flap_lift * positions.flaps; }
  double Drag(const SystemPositions& positions) const;
  // Whether a light that shows from outside is on.
  bool IsLit(const Systems& wanted) const {
    return (navigation_lights && wanted.navigation_lights) ||
           (landing_lights && wanted.landing_lights);
  }

  bool retractable_gear = false;
  bool flaps = false;
  bool tail_wheel_lock = false;
  bool wheel_brakes = false;
  bool air_brakes = false;
  bool navigation_lights = false;
  bool landing_lights = false;
  bool bail_out = false;
  bool afterburner = false;
  // These four are only declared.
  std::optional<double> supercharger_above_m;
  bool propeller_governor = false;
  bool cockpit_lights = false;
  bool canopy = false;

  // From one end of the travel to the other.
  double gear_s = 5;
  double flaps_s = 4;
  double air_brakes_s = 1.5;
  double wheel_brakes_s = 0.2;

  double gear_drag = 0.02;
  double flap_lift = 0.35;
  double flap_drag = 0.05;
  double air_brake_drag = 0.12;
};

}  // namespace sortie::arena
