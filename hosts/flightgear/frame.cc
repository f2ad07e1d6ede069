#include "hosts/flightgear/frame.h"

#include <array>
#include <cmath>
#include <stdexcept>

#include "absl/strings/numbers.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_split.h"
#include "hosts/jsbsim/units.h"

namespace sortie::flightgear {
namespace {

using jsbsim::kFootM;
using jsbsim::kKnotMps;

enum Index {
  kElapsed,
  kStep,
  kClock,
  kFrozen,
  kReplay,
  kLoaded,
  kLatitude,
  kLongitude,
  kAltitude,
  kRoll,
  kPitch,
  kHeading,
  kNorth,
  kEast,
  kDown,
  kRollRate,
  kPitchRate,
  kYawRate,
  kWindNorth,
  kWindEast,
  kIndicated,
  kGround,
  kNoseWheel,
  kLeftWheel,
  kRightWheel,
  kTrigger,
  kThrottle,
  kApproach,
  kCruise,
  kTop,
  kMaxG,
  kCallCount,
  kCall,
  kScenery
};
constexpr std::array<Column, kScenery + 16> kColumns = {{
    {"/sim/time/elapsed-sec"},
    {"/sim/time/delta-sec"},
    {"/sim/time/mp-clock-sec"},
    {"/sim/freeze/clock", Column::kFlag},
    {"/sim/freeze/replay-state"},
    {"/sim/sceneryloaded", Column::kFlag},
    {"/position/latitude-deg"},
    {"/position/longitude-deg"},
    {"/position/altitude-ft"},
    {"/orientation/roll-deg"},
    {"/orientation/pitch-deg"},
    {"/orientation/heading-deg"},
    {"/velocities/speed-north-fps"},
    {"/velocities/speed-east-fps"},
    {"/velocities/speed-down-fps"},
    {"/orientation/p-body"},
    {"/orientation/q-body"},
    {"/orientation/r-body"},
    {"/environment/wind-from-north-fps"},
    {"/environment/wind-from-east-fps"},
    {"/velocities/airspeed-kt"},
    {"/position/ground-elev-m"},
    {"/gear/gear[0]/wow", Column::kFlag},
    {"/gear/gear[1]/wow", Column::kFlag},
    {"/gear/gear[2]/wow", Column::kFlag},
    {"/controls/armament/trigger", Column::kFlag},
    {"/controls/engines/engine[0]/throttle"},
    {"/aircraft/performance/approach/airspeed-knots"},
    {"/aircraft/performance/cruise/airspeed-knots"},
    {"/limits/vne"},
    {"/limits/max-positive-g"},
    {"/sortie/calls"},
    {"/sortie/call", Column::kText},
    {"/sim/fg-scenery[0]", Column::kText},
    {"/sim/fg-scenery[1]", Column::kText},
    {"/sim/fg-scenery[2]", Column::kText},
    {"/sim/fg-scenery[3]", Column::kText},
    {"/sim/fg-scenery[4]", Column::kText},
    {"/sim/fg-scenery[5]", Column::kText},
    {"/sim/fg-scenery[6]", Column::kText},
    {"/sim/fg-scenery[7]", Column::kText},
    {"/sim/fg-scenery[8]", Column::kText},
    {"/sim/fg-scenery[9]", Column::kText},
    {"/sim/fg-scenery[10]", Column::kText},
    {"/sim/fg-scenery[11]", Column::kText},
    {"/sim/fg-scenery[12]", Column::kText},
    {"/sim/fg-scenery[13]", Column::kText},
    {"/sim/fg-scenery[14]", Column::kText},
    {"/sim/fg-scenery[15]", Column::kText},
}};

constexpr size_t kStickColumns = 3;
// The last is the one lever of an aircraft with a choice of engines, such as c172p.
constexpr std::array<Column, 12> kControlColumns = {
    {{"/controls/flight/aileron"},
     {"/controls/flight/elevator"},
     {"/controls/flight/rudder"},
     {"/controls/engines/engine[0]/throttle"},
     {"/controls/engines/engine[1]/throttle"},
     {"/controls/engines/engine[2]/throttle"},
     {"/controls/engines/engine[3]/throttle"},
     {"/controls/engines/engine[4]/throttle"},
     {"/controls/engines/engine[5]/throttle"},
     {"/controls/engines/engine[6]/throttle"},
     {"/controls/engines/engine[7]/throttle"},
     {"/controls/engines/current-engine/throttle"}}};

}  // namespace

bool Frame::is_aloft() const {
  constexpr double kLeastHeightM = 100;
  constexpr double kLeastSpeedMps = 15;
  return !on_ground && state.place.z - ground_m > kLeastHeightM &&
         (state.velocity - wind).length() > kLeastSpeedMps;
}

std::span<const Column> FrameColumns() { return kColumns; }

std::span<const Column> ControlColumns() { return kControlColumns; }

std::string ControlsPacket(const Controls& controls) {
  std::string packet = absl::StrCat(controls.roll, "\t", -controls.pitch, "\t", controls.yaw);
  for (size_t lever = kStickColumns; lever < kControlColumns.size(); ++lever)
    absl::StrAppend(&packet, "\t", controls.throttle);
  return packet + "\n";
}

Frame ReadFrame(std::string_view packet) {
  const std::vector<std::string> fields =
      absl::StrSplit(std::string(packet.substr(0, packet.find('\n'))), '\t');
  if (fields.size() <= kScenery || fields.size() > kColumns.size() || !packet.ends_with('\n')) {
    throw std::runtime_error(absl::StrCat(
        "it ", fields.size() > kColumns.size() ? "is too long" : "is short", ": ", packet.size(),
        " bytes, with ", fields.size(), " of ", kColumns.size(), " fields"));
  }
  std::array<double, kCall> n{};
  for (size_t i = 0; i < n.size(); ++i) {
    if (!absl::SimpleAtod(fields[i], &n[i]) || !(std::abs(n[i]) < 1e9))
      throw std::runtime_error(
          absl::StrCat("its ", kColumns[i].property, " is not a sound number"));
  }
  if (std::abs(n[kLatitude]) > 90 || std::abs(n[kLongitude]) > 360)
    throw std::runtime_error("its position is not on the Earth");
  // FlightGear advances its time, then writes the packet, and only then moves the aircraft.
  Frame frame{.time_s = n[kElapsed] - n[kStep],
              .step_s = n[kStep],
              .clock_s = n[kClock],
              .is_paused = n[kFrozen] != 0 || n[kReplay] != 0 || n[kLoaded] == 0,
              .state = {.place = {n[kLatitude], n[kLongitude], n[kAltitude] * kFootM},
                        .velocity = btVector3(n[kNorth], -n[kEast], -n[kDown]) * kFootM},
              .wind = btVector3(-n[kWindNorth], n[kWindEast], 0) * kFootM,
              .indicated_mps = n[kIndicated] * kKnotMps,
              .ground_m = n[kGround],
              .on_ground = n[kNoseWheel] + n[kLeftWheel] + n[kRightWheel] > 0,
              .fires = n[kTrigger] != 0,
              .throttle = n[kThrottle],
              .call_count = static_cast<int>(n[kCallCount]),
              .call = fields[kCall],
              .approach_mps = n[kApproach] * kKnotMps,
              .cruise_mps = n[kCruise] * kKnotMps,
              .top_mps = n[kTop] * kKnotMps,
              .max_g = n[kMaxG]};
  frame.state.attitude.setEulerZYX(-btRadians(n[kHeading]), -btRadians(n[kPitch]),
                                   btRadians(n[kRoll]));
  frame.state.spin = quatRotate(frame.state.attitude, {n[kRollRate], -n[kPitchRate], -n[kYawRate]});
  for (size_t i = kScenery; i < fields.size(); ++i) {
    if (!fields[i].empty()) frame.scenery_folders.push_back(fields[i]);
  }
  return frame;
}

}  // namespace sortie::flightgear
