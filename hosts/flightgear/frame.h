#pragma once

#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "hosts/arena/globe.h"

namespace sortie::flightgear {

// What FlightGear says once in each of its frames.
struct Frame {
  // Well clear of the ground, and with its physics running.
  bool is_aloft() const;

  double time_s = 0;   // Of the simulation, at `state`.
  double step_s = 0;   // The step that it takes next, before it can read an answer.
  double clock_s = 0;  // By which it times multiplayer packets. It runs through a pause.
  bool is_paused = false;
  // The simulation has been reset, or the aircraft put somewhere else, since the last frame.
  bool has_leapt = false;

  arena::GeoState state;
  btVector3 wind{0, 0, 0};
  double indicated_mps = 0;
  double ground_m = 0;
  bool on_ground = false;
  bool fires = false;
  double throttle = 0;

  int call_count = 0;  // Of choices from Sortie's menu.
  std::string call;    // The last of those.

  // What the aircraft's own files say of it, or 0. Speeds are indicated.
  double approach_mps = 0;
  double cruise_mps = 0;
  double top_mps = 0;
  double max_g = 0;
  std::vector<std::string> scenery_folders;
};

struct Column {
  const char* property;
  enum Type { kNumber, kFlag, kText } type = kNumber;
};

// Of a packet, which has tabs between them.
std::span<const Column> FrameColumns();
std::span<const Column> ControlColumns();
std::string ControlsPacket(const Controls& controls);

// Throws std::runtime_error with what is wrong with the packet.
Frame ReadFrame(std::string_view packet);

}  // namespace sortie::flightgear
