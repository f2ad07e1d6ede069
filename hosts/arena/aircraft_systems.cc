#include "hosts/arena/aircraft_systems.h"

#include <algorithm>
#include <utility>

#include "absl/strings/str_cat.h"

namespace sortie::arena {

std::string SystemsSpec::Sheet() const {
  std::string fields;
  for (const auto& [name, fitted] : {std::pair{"retractable_gear", retractable_gear},
                                     {"flaps", flaps},
                                     {"tail_wheel_lock", tail_wheel_lock},
                                     {"wheel_brakes", wheel_brakes},
                                     {"air_brakes", air_brakes},
                                     {"propeller_governor", propeller_governor},
                                     {"navigation_lights", navigation_lights},
                                     {"landing_lights", landing_lights},
                                     {"cockpit_lights", cockpit_lights},
                                     {"canopy", canopy},
                                     {"bail_out", bail_out},
                                     {"afterburner", afterburner}}) {
    if (fitted) absl::StrAppend(&fields, name, ": true ");
  }
  if (supercharger_above_m)
    absl::StrAppend(&fields, "supercharger_above_m: ", *supercharger_above_m, " ");
  return fields.empty() ? "" : absl::StrCat("systems { ", fields, "}\n");
}

void SystemsSpec::Work(const Systems& wanted, double dt_s, SystemPositions& positions) const {
  const auto travel = [dt_s](bool fitted, double goal, double whole_s, double& position) {
    if (!fitted) return;
    position += std::clamp(std::clamp(goal, 0.0, 1.0) - position, -dt_s / whole_s, dt_s / whole_s);
  };
  if (!retractable_gear) positions.gear = 1;
  travel(retractable_gear, wanted.gear_up ? 0 : 1, gear_s, positions.gear);
  travel(flaps, wanted.flaps, flaps_s, positions.flaps);
  travel(air_brakes, wanted.air_brakes, air_brakes_s, positions.air_brakes);
  travel(wheel_brakes, wanted.brake_left, wheel_brakes_s, positions.brake_left);
  travel(wheel_brakes, wanted.brake_right, wheel_brakes_s, positions.brake_right);
}

double SystemsSpec::Drag(const SystemPositions& positions) const {
  // The first half of the flaps' travel gives mostly lift, and the second mostly drag.
  return (retractable_gear ? gear_drag * positions.gear : 0) +
         flap_drag * positions.flaps * positions.flaps + air_brake_drag * positions.air_brakes;
}

}  // namespace sortie::arena
