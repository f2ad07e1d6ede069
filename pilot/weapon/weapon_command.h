#pragma once

#include <optional>

#include "pilot/core/ship.h"

namespace sortie::pilot {

// What a turret, a launcher or a countermeasure is told. Triggers are part of Controls.
struct WeaponCommand {
  uint32_t weapon;
  std::optional<ShipId> target_id;
  std::optional<Bearing> aim;
  bool launch = false;
};

}  // namespace sortie::pilot
