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
  // The round Earth, about the middle of the theatre. A position is then x: degrees north,
  // y: degrees east, and z: metres above sea level. A direction, velocity or orientation is
  // north-east-down at the place that it belongs to.
  static constexpr Axes Earth(double latitude_deg, double longitude_deg) {
    return {kPlusX, kPlusY, kMinusZ, 1, Vec3{latitude_deg, longitude_deg, 0}};
  }

  Direction forward = kPlusX;
  Direction right = kMinusY;
  Direction up = kPlusZ;
  double unit_m = 1;
  std::optional<Vec3> earth;  // The middle of the theatre. With it, the rest are not read.
};

// BEGIN GENERATED: enums FlownBy
enum class FlownBy {
  kSortie,
  // A player, a script or plain physics. Pilots still see, avoid and attack the ship.
  kHost,
};
// END GENERATED

// BEGIN GENERATED: structs Ship
struct Ship {
  // Any number that no present ship has. It may be used again after Remove.
  ShipId id = 0;
  // DefineVehicle.name.
  std::string vehicle;
  // Different teams are enemies unless SetRelation says otherwise, but team 0 is neutral: it picks
  // no targets and is not picked.
  uint32_t team = 0;
  FlownBy flown_by = FlownBy::kSortie;
  // DefineDoctrine.name, or a preset. Default "hard".
  std::string doctrine;
  // For people to read. Up to 256 bytes.
  std::string name;
  // Multiplies the size of the hull, so that one type serves for rocks of every size. The hull must
  // stay within its range. Default 1.
  float hull_scale = 1;
};
// END GENERATED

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

struct Systems {
  // BEGIN GENERATED: members Systems
  // An aircraft's systems. Each stays 0 or false unless VehicleType.systems has it. On the ground,
  // yaw also steers the nose or tail wheel.
  //
  // These five are 0 to 1.
  float brake_left = 0;
  float brake_right = 0;
  float flaps = 0;
  float air_brakes = 0;
  // The governor's setting: 1 is the highest speed of the propeller.
  float propeller = 0;
  bool gear_up = false;
  bool tail_wheel_locked = false;
  bool supercharger_high = false;
  bool navigation_lights = false;
  bool landing_lights = false;
  bool cockpit_lights = false;
  bool canopy_open = false;
  // END GENERATED

  bool operator==(const Systems&) const = default;
};

// The same in every coordinate system.
struct Controls {
  // BEGIN GENERATED: members Controls
  // Each is -1 to 1. +1 is nose up.
  float pitch = 0;
  // +1 is nose right.
  float yaw = 0;
  // +1 is right side down.
  float roll = 0;
  // +1 is full ahead and -1 is full astern. An aircraft idles at 0. A rotorcraft's collective goes
  // from 0 to 1.
  float throttle = 0;
  // +1 is towards the ship's right.
  float strafe_right = 0;
  // +1 is towards the ship's top.
  float strafe_up = 0;
  // Whether the ship may go above cruise speed. For an aircraft with Systems.afterburner, whether
  // that is lit; the throttle is then 1.
  bool boost = false;
  // Bit i holds down the trigger of VehicleType.weapons[i], a gun or a beam.
  uint32_t fire = 0;
  // In place of the stick and the throttle, for FixedWing.STEERING_BANK_AND_LOAD; 0 for all others.
  // The bank about the path through the air, -180 to 180: 0 is upright, and 90 is right side down.
  float bank_deg = 0;
  // The lift, towards the aircraft's top. 1 holds level flight.
  float load_g = 0;
  // The true speed through the air.
  float airspeed_mps = 0;
  Systems systems;
  // END GENERATED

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

// BEGIN GENERATED: structs Problem
// Something that the host sent was left out, or looks wrong. The rest of the world flies on. A
// fault that lasts for many ticks is reported when it begins.
struct Problem {
  enum class Code {
    kOther,
    // A value is missing, not finite or out of range.
    kBadValue,
    // No ship, vehicle type, doctrine, shape, piece, airfield or runway has this id or name.
    kUnknownId,
    kRepeatedId,
    // A column's length does not match the ids.
    kBadColumns,
    // A field or value that this server does not know.
    kUnsupported,
    // The ship moves against one of its controls. The pilot reverses that control and flies on.
    kReversedControl,
    // The reply had no room for further problems.
    kTooMany,
    // The server no longer records this world.
    kRecordingStopped,
    // Whiskers keep reporting zero or the ship's own hull, or do not come back at all.
    kBlindWhiskers,
    // The server cannot keep up with this real-time world. See Reply.thinking_share.
    kOverloaded,
    // The ship has been measured to be far from what a field of its data sheet says, or too weak to
    // hold itself up. The pilot flies on by what it has measured.
    kWrongSheet,
    // The change would have taken the world past one of the server's limits.
    kOverLimit,
    // A memory could not be used, so its pilot starts afresh.
    kBadMemory,
    // The search for a route has used up its allowance. The ship makes what progress it can.
    kLongSearch,
    // From an SDK: the world has lost or left its server, and is on its way to another.
    kConnectionBroke,
  };

  Code code = Code::kOther;
  std::optional<ShipId> ship_id;
  // The field or control at fault, such as "orientations" or "yaw".
  std::string field;
  // What was wrong, where, and what to do. The wording may change.
  std::string message;
  // The Tick.number at which it was found.
  uint64_t tick = 0;
};
// END GENERATED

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
