#pragma once

#include <array>
#include <cstdint>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "pilot/core/math.h"
#include "pilot/core/prefetch.h"
#include "pilot/core/vehicle.h"

namespace sortie::pilot {

using ShipId = uint64_t;

// Names one life of one ship. Hosts reuse ids; a handle never comes to mean another ship.
struct ShipHandle {
  uint32_t slot = 0;
  uint32_t life = 0;  // Lives count from 1, so a default handle names nothing.

  explicit operator bool() const { return life != 0; }
  bool operator==(const ShipHandle&) const = default;
};

inline constexpr uint32_t kNoBody = ~0U;

using NeverTrigger = std::array<ShipHandle, 8>;

struct Motion {
  // Of a point that moves and turns with it.
  Vec3 VelocityAt(const Position& point) const {
    return velocity + (world_from_body * spin_body).cross(Between(position, point));
  }
  Position PointAt(const Vec3& place) const { return Moved(position, world_from_body * place); }
  Vec3 PlaceOf(const Position& point) const {
    return world_from_body.conjugate() * Between(position, point);
  }

  Position position = Position::Zero();
  Quat world_from_body = Quat::Identity();
  Vec3 velocity = Vec3::Zero();
  Vec3 spin_body = Vec3::Zero();  // rad/s
};

// The ship at the moment when the commands now being chosen will take effect.
struct Forecast {
  Motion motion;
  Vec3 settled_velocity;  // Once the push that is already in the actuators has run out.
  float ahead_s;
};

// A change of velocity at a steady acceleration, after which the new velocity is kept.
struct VelocityChange {
  // How far it has taken a ship from where its old velocity would have.
  Vec3 DriftAfter(float time_s) const {
    return by * (time_s < takes_s ? Square(time_s) / (2 * takes_s) : time_s - takes_s / 2);
  }

  Vec3 by;
  float takes_s;
};

// A pilot's place in the queue for a way into another ship.
struct DockingTicket {
  ShipHandle host;
  Vec3 entry = Vec3::Zero();  // In that ship's axes.
  bool is_blocked = false;    // Its own berth is taken, so it lets others by.
  double since_s = kNever;
};

// The missiles that a ship's first few turrets are shooting at.
using Intercepts = std::array<ShipHandle, 2>;

// What any pilot may read about a ship. Nothing here changes while pilots run.
struct Ship {
  static constexpr float kShapedRatio = 2;

  // Whether this ship goes by the other's pieces, and not by the hull in its sheet.
  bool SeesShapeOf(const Ship& other) const {
    return other.hull_body != kNoBody && other.vehicle->radius_m > kShapedRatio * vehicle->radius_m;
  }
  // Whether one is a part of the other, or both are parts of a third.
  bool IsJoinedTo(const Ship& other) const {
    return (parent ? parent : handle) == (other.parent ? other.parent : other.handle);
  }
  float Ammunition(size_t weapon) const { return 1 - static_cast<float>(spent[weapon]) / 255; }
  bool CanFight() const {
    for (size_t i = 0; i < vehicle->mounts.size(); ++i) {
      if (vehicle->mounts[i].is_aimed() && Ammunition(i) > 0) return true;
    }
    return false;
  }
  bool has_pose() const { return present || piece_is_solid; }
  // A direction that is given by the compass at the ship, in the world's axes.
  Vec3 FromCompass(const Vec3& direction) const {
    return north == 0 ? direction : Vec3(Eigen::AngleAxisf(north, Vec3::UnitZ()) * direction);
  }
  // What an aircraft keeps above, besides the level.
  double floor_m() const {
    return std::max(felt_floor_m, uncharted_m < motion.position.z() ? uncharted_m : -kFar);
  }
  bool grounded() const { return on_ground || vehicle->sheet.has_surface(); }
  // Obstacles and missiles are nobody's enemies, whoever they belong to.
  uint32_t side() const { return vehicle->is_ship() ? team : 0; }

  // From its hull; 0 within it.
  float GapTo(const Position& point) const { return OutTo(point).norm(); }
  Vec3 OutTo(const Position& point) const;
  // Between the two hulls, or a little less.
  float GapTo(const Ship& other) const;

  void PrefetchCourse() const { Prefetch(&motion, &mean_velocity + 1); }

  // What its neighbours read comes first.
  Motion motion;
  Vec3 acceleration = Vec3::Zero();  // Smoothed over the last few ticks.
  std::shared_ptr<const Vehicle> vehicle;
  ShipId id = 0;
  ShipHandle handle;
  ShipHandle parent;
  uint32_t hull_body = kNoBody;  // Of the level, if its hull is made of pieces.
  uint32_t team = 0;
  float health = 1;
  bool present = false;     // Spawned, and its position is known.
  bool remembered = false;  // It is a stand-in, at the place where a lost contact should be.
  bool on_ground = false;
  // What its pilot chose on the last tick, and the velocity that it wanted before avoidance.
  std::optional<VelocityChange> plan;
  Vec3 wish = Vec3::Zero();
  Vec3 mean_velocity = Vec3::Zero();  // Over the last few seconds.

  // For an aircraft with whiskers: the highest ground that they have lately touched.
  double felt_floor_m = -kFar;
  uint32_t weapons_ready = ~0U;
  Vec3 local_wind = Vec3::Zero();
  ShipHandle target;  // Its pilot's, as of the last tick, or the one that the host has named.
  bool target_is_told = false;
  // What the pilot of an aircraft has learnt that it can do at its present altitude.
  float top_speed_mps = 0;
  float climb_mps = 0;
  ShipHandle attacker;
  double attacked_at_s = kNever;
  double attacked_since_s = kNever;  // The start of the present spell of attacks.
  ShipHandle fired_on;               // The ship that its last aimed shot was meant for.
  double fired_on_at_s = kNever;
  double flashed_at_s = kNever;
  double impact_at_s = kNever;  // Of the last bomb or rocket that it has let go.
  bool lights = false;
  bool burning = false;
  bool notices_misses = true;
  std::array<uint8_t, 32> spent{};  // Of each weapon's ammunition; 255 is all of it.
  double touched_at_s = kNever;
  // How high the ground about it could be, while tiles that it needs are overdue.
  double uncharted_m = -kFar;
  float north = 0;  // On the Earth, from the x axis to true north, anticlockwise.
  DockingTicket ticket;
  Intercepts intercepts{};
  bool is_withdrawn = false;  // It is in a berth, or is retreating by itself.
  // Set if it only stands for this piece of the level, in orders. It is then never present.
  const std::string* piece = nullptr;
  bool piece_is_solid = false;
};

// Indexed by ShipHandle::slot.
using Ships = std::vector<Ship>;

// Null once the ship has been removed.
inline const Ship* Find(const Ships& ships, ShipHandle handle) {
  return handle && ships[handle.slot].handle == handle ? &ships[handle.slot] : nullptr;
}

}  // namespace sortie::pilot
