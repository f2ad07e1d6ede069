#pragma once

#include <string>

#include "hosts/arena/globe.h"

namespace sortie::flightgear {

// What each packet of the protocol begins with.
inline constexpr const char* kMultiplayerMagic = "FGFS";

enum class Look { kFriend, kEnemy, kVehicle };

// Something for FlightGear to draw.
struct Sighting {
  std::string callsign;  // Up to 7 characters, and no other's.
  Look look = Look::kFriend;
  arena::GeoState state;
  Controls controls;
  bool has_gear_down = false;
  bool smokes = false;
};

// Its path, under the AI folder of FlightGear's data.
std::string ModelOf(Look look);

// A position message of FlightGear's multiplayer protocol.
std::string PositionPacket(const Sighting& sighting, double clock_s);

}  // namespace sortie::flightgear
