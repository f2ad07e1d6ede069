#pragma once

#include <cstdint>
#include <optional>

#include "pilot/core/math.h"

namespace sortie::pilot {

// One number for each way that a body can move: along x, y and z, then about x, y and z.
using PerAxis = Eigen::Array<float, 6, 1>;
inline constexpr int kAxisCount = 6;
inline constexpr int kFirstTurnAxis = 3;

inline PerAxis Join(const Vec3& travel, const Vec3& turn) {
  return {travel.x(), travel.y(), travel.z(), turn.x(), turn.y(), turn.z()};
}
inline Vec3 Travel(const PerAxis& values) { return values.head<3>().matrix(); }
inline Vec3 Turn(const PerAxis& values) { return values.tail<3>().matrix(); }

// The protocol's name for the control of each axis, and the sign of that control along it.
inline constexpr const char* kControlNames[kAxisCount] = {"throttle", "strafe_right", "strafe_up",
                                                          "roll",     "pitch",        "yaw"};
inline constexpr float kControlSigns[kAxisCount] = {1, -1, 1, 1, -1, -1};

// What an aircraft with a simple flight model is told instead of a stick.
struct BankAndLoad {
  float bank = 0;
  float load = 0;
  float speed_mps = 0;
};

// An aircraft's, as in the protocol.
struct Systems {
  float brake_left = 0;
  float brake_right = 0;
  float flaps = 0;
  float air_brakes = 0;
  float propeller = 0;
  bool gear_up = false;
  bool tail_wheel_locked = false;
  bool supercharger_high = false;
  bool navigation_lights = false;
  bool landing_lights = false;
  bool cockpit_lights = false;
  bool canopy_open = false;
};

struct Controls {
  PerAxis stick = PerAxis::Zero();  // -1 to 1, along the body's axes.
  bool boost = false;
  uint32_t fire = 0;
  std::optional<BankAndLoad> bank_and_load;
  Systems systems;
};

struct Fallback {
  Controls recover;
  float recover_s = 0;
  Controls rest;
};

}  // namespace sortie::pilot
