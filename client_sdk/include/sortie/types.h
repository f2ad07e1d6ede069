// Plain data that crosses the SDK. A member whose name ends in a unit (_m, _mps, _s) is in that
// unit. Every other position, size and velocity is in the host's own axes and unit of length.
#pragma once

#include <cstdint>
#include <optional>
#include <string>

namespace sortie {

using ShipId = uint64_t;
using SquadId = uint64_t;

struct Vec3 {
  double x = 0;
  double y = 0;
  double z = 0;
};

struct Quat {
  float x = 0;
  float y = 0;
  float z = 0;
  float w = 1;
};

struct Pose {
  Vec3 position;
  Quat orientation;
};

// The host's coordinate system, for the world and for an unrotated ship alike.
struct Axes {
  enum Direction { kPlusX = 1, kMinusX, kPlusY, kMinusY, kPlusZ, kMinusZ };

  static constexpr Axes ZUp() { return {kPlusX, kMinusY, kPlusZ, 1}; }
  static constexpr Axes Unity() { return {kPlusZ, kPlusX, kPlusY, 1}; }
  static constexpr Axes Unreal() { return {kPlusX, kPlusY, kPlusZ, 0.01}; }
  static constexpr Axes Godot() { return {kMinusZ, kPlusX, kPlusY, 1}; }
  static constexpr Axes Ned() { return {kPlusX, kPlusY, kMinusZ, 1}; }

  Direction forward = kPlusX;
  Direction right = kMinusY;
  Direction up = kPlusZ;
  double unit_m = 1;
};

enum class FlownBy { kSortie, kHost };

struct Ship {
  ShipId id = 0;  // Any number that no present ship has.
  std::string vehicle;
  uint32_t team = 0;  // Different teams are enemies until SetRelation; 0 is neutral.
  FlownBy flown_by = FlownBy::kSortie;
  std::string doctrine;  // A preset or a defined doctrine. Default "hard".
  std::string name;      // For people to read.
  float hull_scale = 1;  // So that one vehicle type serves for rocks of every size.
};

struct State {
  Vec3 position;  // Of the hull's centre.
  Quat orientation;
  Vec3 velocity;
  Vec3 angular_velocity;  // In the world's axes, rad/s.
  // Bit i says that weapon i is loaded, cool and powered. Pilots fire only those.
  uint32_t weapons_ready = 0xFFFFFFFF;
  Vec3 local_wind;         // The gust or the shear at an aircraft, on top of Air::wind.
  bool on_ground = false;  // Whether any of an aircraft's wheels touches it.
};

// An aircraft's. Each stays 0 or false unless its data sheet has that system. Numbers are from 0
// to 1.
struct Systems {
  float brake_left = 0;
  float brake_right = 0;
  float flaps = 0;
  float air_brakes = 0;
  float propeller = 0;  // The governor's setting: 1 is the highest speed.
  bool gear_up = false;
  bool tail_wheel_locked = false;
  bool supercharger_high = false;
  bool navigation_lights = false;
  bool landing_lights = false;
  bool cockpit_lights = false;
  bool canopy_open = false;

  bool operator==(const Systems&) const = default;
};

// The same in every coordinate system. Each axis is from -1 to 1.
struct Controls {
  float pitch = 0;     // +1 is nose up.
  float yaw = 0;       // +1 is nose right. It also steers an aircraft's wheels.
  float roll = 0;      // +1 is right side down.
  float throttle = 0;  // +1 is ahead. An aircraft idles at 0.
  float strafe_right = 0;
  float strafe_up = 0;
  bool boost = false;
  uint32_t fire = 0;  // Bit i is the trigger of weapon i, a gun or a beam.

  // In place of the stick and the throttle, for an aircraft with STEERING_BANK_AND_LOAD.
  float bank_deg = 0;      // About its path through the air; 90 is right side down.
  float load_g = 0;        // Towards its top.
  float airspeed_mps = 0;  // True.

  Systems systems;

  bool operator==(const Controls&) const = default;
};

// Where a turret should point, or what a launcher is locking on to.
struct Aim {
  uint32_t weapon = 0;  // Its place in the data sheet.
  float yaw_deg = 0;    // To the right of the ship's nose.
  float pitch_deg = 0;  // And then up.
  std::optional<ShipId> target_id;
};

struct Commands {
  enum class Source {
    kNone,  // No reply has named this ship yet; the controls are centred.
    kPilot,
    kFallback,  // The pilot's commands went stale.
  };

  Controls controls;
  Source source = Source::kNone;
  double age_s = 0;  // Simulation time since the tick that the pilot last answered.
};

// Something that the host sent was left out, or looks wrong. The rest of the world flies on.
struct Problem {
  enum class Code {
    kOther,
    kBadValue,
    kUnknownId,
    kRepeatedId,
    kBadColumns,
    kUnsupported,
    kReversedControl,
    kTooMany,
    kRecordingStopped,
    kBlindWhiskers,
    kOverloaded  // See World::thinking_share.
  };

  Code code = Code::kOther;
  std::optional<ShipId> ship_id;
  std::string field;
  std::string message;  // What was wrong, where, and what to do.
  uint64_t tick = 0;    // When it was found, as Progress counts.
};

struct Status {
  enum class Code {
    kOk,
    kInvalidArgument,  // The call did nothing.
    kTimedOut,         // No reply yet. The SDK keeps trying.
    kFailed,           // The SDK has given up on this world.
  };

  bool ok() const { return code == Code::kOk; }

  Code code = Code::kOk;
  std::string message;
};

}  // namespace sortie
