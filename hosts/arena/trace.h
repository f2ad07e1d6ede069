// The rows of `sortie-arena mission --trace`, as CSV.
#pragma once

#include "hosts/arena/craft.h"
#include "sortie/explanation.h"

namespace sortie::arena {

inline constexpr char kTraceHeader[] =
    "run,time,id,x,y,z,tas_mps,alpha_deg,load_g,bank_deg,pitch_deg,heading_deg,vz,stick_pitch,"
    "stick_roll,stick_yaw,throttle,brake_left,brake_right,flaps,on_ground,health,state,maneuver,"
    "response\n";

std::string TraceRow(int run, double time_s, const Craft& craft, const Explanation& why);

}  // namespace sortie::arena
