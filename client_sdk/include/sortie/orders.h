#pragma once

#include <type_traits>
#include <utility>
#include <variant>
#include <vector>

#include "sortie/types.h"

namespace sortie {

using OrderId = uint64_t;

// Ends with kArrived or kUnreachable.
struct GoTo {
  Vec3 position;
  std::optional<float> radius_m;  // Default: half the hull's length.
  bool fly_through = false;       // Default: brake for the point, unless another order follows.
};

// Skips the points that it cannot reach. Ends with kCompleted, or kUnreachable if it reaches none.
struct Patrol {
  std::vector<Vec3> points;
  std::optional<float> radius_m;  // Default: the hull's length.
  uint32_t laps = 0;              // 0 is for ever.
  uint32_t points_passed = 0;     // To resume a patrol, from its last event.
};

struct Offset {
  float forward_m = 0;
  float right_m = 0;
  float up_m = 0;
};

// Ends with kTargetDestroyed or kTargetGone.
struct Follow {
  ShipId leader_id = 0;
  std::optional<Offset> offset;  // Default: behind the leader by twice the two hulls' lengths.
};

// Ends with kTargetDestroyed or kTargetGone.
struct Attack {
  ShipId target_id = 0;
};

// Picks its own targets, and never ends.
struct Engage {};

// Ends only with kUnreachable.
struct Hold {
  std::optional<Vec3> position;  // Default: wherever the ship can stop.
  std::optional<Vec3> facing;
};

struct Order {
  using Task = std::variant<GoTo, Patrol, Follow, Attack, Engage, Hold>;

  // Not explicit, so that a task can be given wherever an order is wanted.
  template <class Kind, class = std::enable_if_t<std::is_constructible_v<Task, Kind>>>
  Order(Kind kind) : task(std::move(kind)) {}  // NOLINT(google-explicit-constructor)

  Task task;
  // Default: cruise speed, and boost where there is room.
  std::optional<float> speed_mps;
  // The pilot breaks off to attack enemies this near. Default: the weapons' range on a patrol, any
  // distance for Engage, and otherwise never.
  std::optional<float> engage_within_m;
  // Up to 8 ships or obstacles that never trigger avoidance, such as one to dock with. They are
  // still avoided once something else triggers it.
  std::vector<ShipId> never_trigger_ids;
};

enum class Outcome {
  kNone,  // The order goes on.
  kArrived,
  kCompleted,
  kTargetDestroyed,
  kTargetGone,
  kUnreachable,
  kCancelled,  // Other orders replaced it, or a player took over.
  kRefused,    // A problem says why.
};

struct Event {
  enum class Kind {
    kOrderOutcome,
    kOrderProgress,
    kLaunch,  // Launch one missile, or release one countermeasure.
  };

  Kind kind = Kind::kOrderOutcome;
  ShipId ship_id = 0;
  OrderId order_id = 0;
  Outcome outcome = Outcome::kNone;
  uint32_t points_passed = 0;  // By a patrol, over all laps.
  uint32_t weapon = 0;         // Of a launch: its place in the data sheet.
  ShipId target_id = 0;        // Of a launch: the locked ship, or the missile to lure away.
};

}  // namespace sortie
