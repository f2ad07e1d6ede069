#pragma once

#include <string>

namespace sortie::server {

// What a host has called a ship and its type. Pilots have no use for that.
struct ShipLabel {
  std::string name;
  std::string vehicle;
};

}  // namespace sortie::server
