// Packets that FlightGear 2020.3 sent, with its c172p over Iceland and nobody at the controls.
//
// frames.tsv.gz has a frame on each line. The scenery loads, the aircraft flies for 14 s, "Form an
// echelon" is chosen, it is paused for 2 s, the trigger is pulled, it is put at 64.5 N 23 W, and
// FlightGear is reset. position.bin is one of its multiplayer packets from before the pause.
#pragma once

#include <zlib.h>

#include <array>
#include <string>
#include <vector>

#include "hosts/flightgear/frame.h"
#include "tests/support/servers.h"

namespace sortie::flightgear {

inline std::vector<std::string> CapturedFrames() {
  gzFile file = gzopen(SORTIE_SOURCE_DIR "/tests/flightgear/captured/frames.tsv.gz", "rb");
  std::vector<std::string> packets;
  for (std::array<char, 1000> line{}; gzgets(file, line.data(), line.size()) != nullptr;)
    packets.emplace_back(line.data());
  gzclose(file);
  return packets;
}

inline std::string CapturedPosition() {
  return testing::ReadFile(SORTIE_SOURCE_DIR "/tests/flightgear/captured/position.bin");
}

// The numbers of a position packet.
struct Position {
  explicit Position(const std::string& packet) : callsign(packet.substr(24, 8).c_str()) {
    size_t at = 128;
    const auto next = [&]<class Value>(Value value) {
      std::ranges::reverse_copy(packet.substr(at, sizeof(value)), reinterpret_cast<char*>(&value));
      at += sizeof(value);
      return value;
    };
    clock_s = next(0.0);
    next(0.0);
    for (int axis = 0; axis < 3; ++axis) point[axis] = next(0.0);
    for (btVector3* vector : {&turn, &velocity, &spin}) {
      for (int axis = 0; axis < 3; ++axis) (*vector)[axis] = next(0.0F);
    }
  }

  btQuaternion attitude() const { return {turn.normalized(), turn.length()}; }

  std::string callsign;
  double clock_s;
  btVector3 point{0, 0, 0};
  btVector3 turn{0, 0, 0};
  btVector3 velocity{0, 0, 0};
  btVector3 spin{0, 0, 0};
};

}  // namespace sortie::flightgear
