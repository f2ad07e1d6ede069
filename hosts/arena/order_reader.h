#pragma once

#include "hosts/arena/json_place.h"
#include "hosts/arena/mission.h"

namespace sortie::arena {

// What an order may name.
struct Nameable {
  const std::map<std::string, Airfield>& airfields;
  const std::map<std::string, std::vector<ShipId>>& ships;  // Each alone, and in its group.
};

// Reads the list under the key "orders". To attack a group is to attack each of its ships in turn.
std::vector<Mission::Task> ReadOrders(const JsonPlace& owner, const Nameable& nameable);

}  // namespace sortie::arena
