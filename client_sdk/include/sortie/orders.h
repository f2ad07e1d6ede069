#pragma once

#include <type_traits>
#include <utility>
#include <variant>
#include <vector>

#include "sortie/radio.h"
#include "sortie/types.h"

namespace sortie {

using OrderId = uint64_t;

// Ends with kArrived or kUnreachable.
struct GoTo {
  Vec3 position;
  std::optional<float> radius_m;  // Default: half the hull's length; a second's flight by air.
  bool fly_through = false;       // Default: brake for the point, unless another order follows.
};

// Skips the points that it cannot reach. Ends with kCompleted, or kUnreachable if it reaches none.
struct Patrol {
  std::vector<Vec3> points;
  std::optional<float> radius_m;  // Default: twice that of GoTo.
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

// Ends with kTargetDestroyed, kTargetGone or kTargetLost.
struct Attack {
  ShipId target_id = 0;
};

// Picks its own targets, and never ends.
struct Engage {};

// An aircraft circles the point. Ends only with kUnreachable.
struct Hold {
  std::optional<Vec3> position;  // Default: wherever the ship can stop.
  std::optional<Vec3> facing;
};

// Flies beside a ship, and attacks the enemies near it. Ends with kTargetDestroyed or kTargetGone.
struct Escort {
  ShipId ship_id = 0;
  std::optional<float> radius_m;  // Default: twice the weapons' range.
};

// Waits in an area, and attacks the enemies that enter it. Never ends.
struct Guard {
  Vec3 position;
  std::optional<float> radius_m;  // Default: twice the weapons' range.
};

// "Rejoin": a squad breaks off and forms on its leader. Ends with kCompleted.
struct Regroup {};

// The next three are a leader's calls to its wingmen, so only a squad takes them.

// An Attack on the ship that SetTarget names for the leader, or else on the enemy nearest to its
// nose. With none, it ends with kTargetLost.
struct AttackMyTarget {};

// The wingmen keep formation, and attack the enemies that come near the leader. Never ends.
struct CoverMe {
  std::optional<float> radius_m;  // Default: twice the weapons' range.
};

// The wingmen turn hard away, and then fight without keeping to the leader. Never ends.
struct BreakFormation {
  enum class Side { kLeft = 1, kRight, kOutwards };

  Side side = Side::kOutwards;
};

// Taxis out, takes off and climbs away, which a parked aircraft also does for any other order that
// needs it in the air. Ends with kCompleted once the whole squad is up, or with kUnreachable.
struct TakeOff {
  std::string airfield;  // Default: the one that it stands on.
  std::string runway;    // Default: the one with the most headwind.
};

// Returns, lands and parks. Ends with kArrived once the whole squad has, or with kUnreachable.
struct Land {
  std::string airfield;  // Default: the one that it left from, or else the nearest.
  std::string runway;    // Default: the one with the most headwind.
  std::string parking;   // Default: the one that it left from, or else any that is free.
};

// Aircraft attack something on the ground. Ends with kOutOfAmmunition; for a ship, as Attack does;
// and with kCompleted when an area is clear, or all has been dropped on a point.
struct Strike {
  // kAny is bombs while there are any, then rockets, then guns.
  enum class Method { kAny, kStrafe, kRockets, kLevelBombing, kDiveBombing };

  std::variant<Vec3, ShipId> target;
  Method method = Method::kAny;
  std::optional<float> radius_m;  // Makes a point the centre of an area, whose enemies it attacks.
  std::optional<float> height_m;  // For level bombing, above the target. Default 600.
};

// Makes the pilot a forward air controller, which circles at `position`. Never ends.
struct ControlArea {
  Vec3 position;
  float radius_m = 0;
};

// Attacks what a forward air controller directs it to. Ends with kCompleted when that has no more
// for it, with kOutOfAmmunition, or with kTargetDestroyed or kTargetGone when it is lost.
struct Support {
  ShipId controller_id = 0;
  std::optional<Vec3> position;  // Where it waits. Default: wherever it is.
};

struct Order {
  using Task = std::variant<GoTo, Patrol, Follow, Attack, Engage, Hold, Escort, Guard, Regroup,
                            AttackMyTarget, CoverMe, BreakFormation, TakeOff, Land, Strike,
                            ControlArea, Support>;

  // Not explicit, so that a task can be given wherever an order is wanted.
  template <class Kind, class = std::enable_if_t<std::is_constructible_v<Task, Kind>>>
  Order(Kind kind) : task(std::move(kind)) {}  // NOLINT(google-explicit-constructor)

  Task task;
  // Default: cruise speed, and boost where there is room.
  std::optional<float> speed_mps;
  // The pilot breaks off to attack enemies this near. Default: the weapons' range on a patrol,
  // twice that for a fighter's Strike or Support, any distance for Engage, Guard and Escort, and
  // otherwise never.
  std::optional<float> engage_within_m;
  // Up to 8 ships or obstacles that never trigger avoidance, such as one to dock with. They are
  // still avoided once something else triggers it.
  std::vector<ShipId> never_trigger_ids;
  bool hold_fire = false;
  bool press_on = false;  // It does not turn back for fuel, damage or empty weapons.
};

enum class Outcome {
  kNone,  // The order goes on.
  kArrived,
  kCompleted,
  kTargetDestroyed,
  kTargetGone,
  kUnreachable,
  kCancelled,   // Other orders replaced it, or a player took over.
  kRefused,     // A problem says why.
  kTargetLost,  // It went out of sight, and was not found again.
  kOutOfAmmunition,
  kAborted,  // The pilot turned back, or bailed out.
};

struct Event {
  enum class Kind {
    kOrderOutcome,
    kOrderProgress,
    kLaunch,   // Launch one missile or rocket, or release one bomb or countermeasure.
    kDecline,  // A leader or a lone pilot leaves the enemies that it knows of alone.
    kRadio,
    kBailOut,  // The pilot has left by parachute, and the controls stay centred.
  };

  Kind kind = Kind::kOrderOutcome;
  ShipId ship_id = 0;
  OrderId order_id = 0;
  Outcome outcome = Outcome::kNone;
  uint32_t points_passed = 0;       // By a patrol, over all laps.
  uint32_t weapon = 0;              // Of a launch: its place in the data sheet.
  std::optional<ShipId> target_id;  // Of a launch: the locked ship, or the missile to lure away.
  std::optional<SquadId> squad_id;  // For news of a squad's order, in place of ship_id.
  std::string reason;  // Of a decline: the filter that ruled out target_id, the nearest enemy.
  Radio radio;
  uint64_t tick = 0;  // When it happened, as Progress counts.
};

}  // namespace sortie
