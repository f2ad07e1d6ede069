// A JSBSim system that the bridge adds to every aircraft. It takes all four controls from one
// property, since each `set` costs JSBSim two system calls, and it works the engines' levers.
#pragma once

#include <map>
#include <set>
#include <string>
#include <string_view>

#include "sortie/types.h"

namespace sortie::jsbsim {

// What it takes to work one type of aircraft.
struct Rigging {
  // JSBSim's custom is that a positive elevator is nose down, and a positive rudder nose left.
  float pitch_sign = -1;
  float roll_sign = 1;
  float yaw_sign = -1;
  double fixed_mixture = 0;  // With 0, it is leaned with height.
  // Whether piston engines are started by the starter and the airflow. JSBSim's own way runs them
  // full rich in steps of 0.5 s, which can stop one with its propeller stuck at coarse pitch.
  bool cranked = true;
  float steer_sign = 1;  // Of the wheel that steers, for a turn to the right.
};

inline constexpr const char* kFixedMixtureProperty = "sortie/fixed-mixture";
inline constexpr const char* kThrustProperty = "sortie/thrust-lbs";
// The steering is the rudder's command times this.
inline constexpr const char* kSteeringProperty = "sortie/steering";
// How many points of the airframe, other than wheels, touch the ground.
inline constexpr const char* kScrapesProperty = "sortie/scrapes";

// One spelling for each property: "engine[0]" is "engine".
std::string PlainName(std::string_view property);

// The <system> element for an aircraft with these properties. It creates those that are `declared`,
// and does not write to `left_alone`. A rotorcraft's throttle is its collective, and its engines
// are left to its governor, if it has one.
std::string WiringXml(const std::set<std::string>& catalogue,
                      const std::map<std::string, double>& declared,
                      const std::set<std::string>& left_alone, bool is_rotorcraft);

// The line that sets the stick, the rudder and the throttle, each to 13 bits.
std::string ControlsCommand(const Controls& controls, const Rigging& rigging);

}  // namespace sortie::jsbsim
