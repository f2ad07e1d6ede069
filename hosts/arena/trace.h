// The rows of `sortie-arena --trace`, as CSV.
#pragma once

#include <fstream>

#include "hosts/arena/craft.h"
#include "sortie/explanation.h"

namespace sortie::arena {

inline constexpr double kTraceEveryS = 0.1;
inline constexpr char kTraceHeader[] =
    "run,time,id,x,y,z,tas_mps,alpha_deg,load_g,bank_deg,pitch_deg,heading_deg,vz,stick_pitch,"
    "stick_roll,stick_yaw,throttle,brake_left,brake_right,flaps,on_ground,health,state,maneuver,"
    "response\n";

std::string TraceRow(int run, double time_s, const Craft& craft, const Explanation& why);

// Writes the header at once, so that a bad path is refused before the flight. Throws when it cannot
// write. With no path, it does nothing.
class TraceFile {
 public:
  explicit TraceFile(const std::string& path);
  void Write(const std::string& rows);

 private:
  std::string path_;
  std::ofstream file_;
};

}  // namespace sortie::arena
