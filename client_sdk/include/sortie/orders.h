// Orders, and the events that come back.
#pragma once

#include <type_traits>
#include <utility>
#include <variant>
#include <vector>

#include "sortie/radio.h"
#include "sortie/types.h"

namespace sortie {

using OrderId = uint64_t;

// A place on or around a ship, measured from the centre of its hull.
struct Offset {
  float forward_m = 0;
  float right_m = 0;
  float up_m = 0;
};

// BEGIN GENERATED: orders
// Ends with kArrived or kUnreachable.
struct GoTo {
  // Required.
  Vec3 position;
  // How near counts as there, m, above 0. Default: half the hull's length, or for an aircraft a
  // second's flight at cruise speed.
  std::optional<float> radius_m;
  // Whether to arrive at speed. Default: brake for the point, unless another order follows.
  bool fly_through = false;
};

// Flies from point to point and round again, skipping those that it cannot reach. Ends with
// kCompleted, or with kUnreachable when it can reach none.
struct Patrol {
  // 1 to 10,000 of them.
  std::vector<Vec3> points;
  // How near counts as there, m, above 0. Default: twice that of GoTo.
  std::optional<float> radius_m;
  // Default 0: for ever.
  uint32_t laps = 0;
  // To resume a patrol, the last OrderProgress.points_passed.
  uint32_t points_passed = 0;
};

// Keeps station on another ship. Ends with kTargetDestroyed or kTargetGone.
struct Follow {
  ShipId leader_id = 0;
  // The station, from the leader. Default: behind it by twice the two hulls' lengths.
  std::optional<Offset> offset;
};

// Attacks one ship, whose present place the pilot is told. Ends with kTargetDestroyed, kTargetGone
// or kTargetLost.
struct Attack {
  ShipId target_id = 0;
};

// Picks its own targets among the other teams, and waits when there are none. Never ends.
struct Engage {};

// Stays at a point, which an aircraft circles. Ends only with kUnreachable.
struct Hold {
  // Default: wherever the ship can stop.
  std::optional<Vec3> position;
  // Where the nose points. Default: level, on the present heading.
  std::optional<Vec3> facing;
};

// Flies beside another ship, and attacks the enemies that come near it, its attackers first. Ends
// with kTargetDestroyed or kTargetGone.
struct Escort {
  ShipId ship_id = 0;
  // How near, m, above 0. Default: twice the weapons' range.
  std::optional<float> radius_m;
};

// Waits in an area, and attacks the enemies that enter it. Never ends.
struct Guard {
  // Required.
  Vec3 position;
  // m, above 0. Default: twice the weapons' range.
  std::optional<float> radius_m;
};

// "Rejoin": a squad breaks off and forms on its leader. Ends with kCompleted.
struct Regroup {};

// The next three are a leader's calls to its wingmen, so only a squad takes them.

// An Attack on the ship that the leader is going for when the order begins: the one that SetTarget
// names, or else the enemy nearest to its nose, within 30°. With none, it ends with kTargetLost.
struct AttackMyTarget {};

// The wingmen keep formation, and attack the enemies that come near the leader, its attackers
// first. Never ends.
struct CoverMe {
  // How near, m, above 0. Default: twice the weapons' range.
  std::optional<float> radius_m;
};

// The wingmen turn hard away, and then fight as under Engage, without keeping to the leader. Never
// ends.
struct BreakFormation {
  enum class Side {
    kLeft = 1,
    kRight,
    // Each turns to the side of the leader that it is on.
    kOutwards,
  };

  Side side = Side::kOutwards;
};

// Taxis out, takes off and climbs away. A parked aircraft does that for any order that needs it in
// the air, so this one is for choosing the runway, or for waiting until a whole squad is up. Ends
// with kCompleted, or with kUnreachable when there is no way to the runway.
struct TakeOff {
  // Airfield.name. Default: the one that it stands on.
  std::string airfield;
  // Default: the one with the most headwind.
  std::string runway;
};

// Returns to an airfield, lands and parks. A squad keeps formation until it is near, and the order
// ends when all have parked. A ship without wings flies to its parking place and stops over it.
// Ends with kArrived or kUnreachable.
struct Land {
  // Default: the one that it left from, or else the nearest that will take it.
  std::string airfield;
  // Default: the one with the most headwind and a clear approach. This and the next need
  // `airfield`.
  std::string runway;
  // Default, and when that one is taken: the one that it left from, or else any that is free.
  std::string parking;
};

// Aircraft attack something on the ground, pass after pass. Ends with kOutOfAmmunition; for a ship,
// as Attack does; and with kCompleted when an area is clear, or when all that there was to drop has
// been dropped on a point.
struct Strike {
  enum class Method {
    // Bombs while there are any, then rockets, then guns. It bombs in a dive if it may pull 4.5 g
    // or more, and otherwise level.
    kAny,
    kStrafe,
    kRockets,
    kLevelBombing,
    // At 80° with air brakes, and at 50° without.
    kDiveBombing,
  };

  // Vec3: A point to drop bombs or rockets on, or with radius_m the centre of an area. ShipId: A
  // ship, whose present place the pilot is told.
  std::variant<Vec3, ShipId> target;
  Method method = Method::kAny;
  // It attacks the enemies on the ground that it finds this near to `position`; m, above 0.
  std::optional<float> radius_m;
  // For level bombing, above the target; m, above 0. Default 600.
  std::optional<float> height_m;
};

// Makes the pilot a forward air controller. It circles the area, and directs the flights that
// support it to the enemies there. Never ends.
struct ControlArea {
  // Where it circles, at that height. Required.
  Vec3 position;
  // Of the area, at any height; m, above 0. Required.
  float radius_m = 0;
};

// Checks in with a forward air controller, waits, and attacks what it is directed to. Ends with
// kCompleted when the controller has no more for it, with kOutOfAmmunition, or with
// kTargetDestroyed or kTargetGone when the controller is lost.
struct Support {
  // A pilot with a ControlArea order, or a ship that the host flies, which directs it with
  // SetTarget.
  ShipId controller_id = 0;
  // Where it waits. Default: wherever it is.
  std::optional<Vec3> position;
};

// For a host that scripts its own tactics. The pilot flies the velocity as nearly as its craft and
// its avoidance allow, and plans no route. Replace it as often as you like. It ends only if the
// pilot turns back or gives up, and then the next one waits until it can be flown.
struct Steer {
  // Over the ground. Zero stops the ship, and makes an aircraft circle. Required.
  Vec3 velocity;
  // Where the nose points, in a ship that can point one way and go another. Default: at aim_at_id,
  // or else along the velocity.
  std::optional<Vec3> facing;
  // A ship to bring the weapons to bear on, which comes before `facing`, and to fire at unless it
  // is an ally. An aircraft leaves the velocity for that only when the ship is near, and within 35°
  // of it.
  std::optional<ShipId> aim_at_id;
};

// Flies through a row of gates, or along a curve of close points, by a racing line. It looks ahead
// into the FollowPath orders that come next, so a gate with its own size, direction, speed or time
// is an order of its own. Ends with kCompleted or kUnreachable.
struct FollowPath {
  // 1 to 10,000 of them.
  std::vector<Vec3> points;
  // How near it has to pass each, m, above 0. Default: twice that of GoTo.
  std::optional<float> radius_m;
  // The way in which it has to cross the last. Default: any.
  std::optional<Vec3> direction;
  // The Tick.time_s at which it is to pass the last. Default: as soon as it can.
  std::optional<double> arrive_at_s;
  // Whether it goes round again, for ever.
  bool loops = false;
  // To resume a path, the last OrderProgress.points_passed.
  uint32_t points_passed = 0;
};

// Gets away from the enemies that it knows of, by cover where there is some. Ends with kCompleted
// once none is near, or with a rally point as GoTo does.
struct Flee {
  // The rally point. Default: none.
  std::optional<Vec3> position;
  // An enemy is near within this, m, above 0. Default: three times the range of its weapons.
  std::optional<float> radius_m;
};

// Flies into a berth that moves and turns with another ship or a piece, and waits its turn for
// that. It then stays there, and leaves by the same way for its next order. Only for a ship with
// side thrusters. Ends with kArrived, kUnreachable, kTargetDestroyed or kTargetGone.
struct Dock {
  // A ship or an obstacle. This or `piece` is required.
  std::optional<ShipId> ship_id;
  // Where its own centre is to be, from that ship's. It may lie within the hull, as a bay does.
  // Required.
  std::optional<Offset> berth;
  // Where the straight way in begins, outside the hull. Default: four of its own lengths out from
  // the nearest side.
  std::optional<Offset> entry;
  // Its attitude in the berth, from that ship's: to the right, then up, then right side down;
  // degrees, -180 to 180. Default 0.
  float yaw_deg = 0;
  float pitch_deg = 0;
  float roll_deg = 0;
  // A piece of the level, in place of ship_id. The places are then from its position.
  std::string piece;
};

// Leaves a berth in which it was spawned, moving with the other ship until it is out. Only for a
// ship with side thrusters. Ends with kCompleted, and otherwise as Dock does.
struct LaunchFrom {
  // A ship or an obstacle. This or `piece` is required.
  std::optional<ShipId> ship_id;
  // Where the straight way out ends. Default: as for Dock.
  std::optional<Offset> entry;
  std::string piece;
};
// END GENERATED

struct Order {
  // BEGIN GENERATED: order_types
  using Task = std::variant<GoTo, Patrol, Follow, Attack, Engage, Hold, Escort, Guard, Regroup,
                            AttackMyTarget, CoverMe, BreakFormation, TakeOff, Land, Strike,
                            ControlArea, Support, Steer, FollowPath, Flee, Dock, LaunchFrom>;
  // END GENERATED

  // Not explicit, so that a task can be given wherever an order is wanted.
  template <class Kind, class = std::enable_if_t<std::is_constructible_v<Task, Kind>>>
  Order(Kind kind) : task(std::move(kind)) {}  // NOLINT(google-explicit-constructor)

  Task task;
  // BEGIN GENERATED: order_settings
  // Travelling speed, m/s, above 0. Default: cruise speed, and boost where there is room. For an
  // aircraft it is the true airspeed.
  std::optional<float> speed_mps;
  // The pilot breaks off to attack enemies within this distance, then carries on; m, 0 for never.
  // Default: the weapons' range on a patrol, and twice that for a fighter's Strike or Support; any
  // distance for Engage, Guard and Escort, which have a radius of their own; and otherwise never.
  // It returns when a chase takes it twice this far. An aircraft breaks off only for enemies in the
  // air.
  std::optional<float> engage_within_m;
  // Up to 8 ships or obstacles that never trigger avoidance during this order, such as one to dock
  // with. They are still avoided once something else triggers it.
  std::vector<ShipId> never_trigger_ids;
  // Whether it picks no targets and fires nothing but countermeasures during this order.
  bool hold_fire = false;
  // Whether it goes on with this order when fuel, damage or empty weapons would send it back.
  bool press_on = false;
  // A ship or an obstacle that the order's places, directions and velocity move and turn with. They
  // are then from the centre of its hull, in its axes. The order ends when it is removed.
  std::optional<ShipId> frame_id;
  // Likewise a piece, by its name, in place of frame_id.
  std::string frame_piece;
  // END GENERATED
};

// BEGIN GENERATED: enums Outcome
enum class Outcome {
  kNone,
  kArrived,
  kCompleted,
  kTargetDestroyed,
  // The target or leader was removed without being destroyed.
  kTargetGone,
  kUnreachable,
  // Other orders replaced it, or a player took over.
  kCancelled,
  // It was never started. A problem in the same reply says why, or in an earlier one if a
  // continuous order is refused again and again.
  kRefused,
  // The target went out of sight, and was not found again.
  kTargetLost,
  // Nothing is left of the weapons that the order needs.
  kOutOfAmmunition,
  // The pilot turned back, or bailed out. For a squad's order, all its pilots did.
  kAborted,
};
// END GENERATED

struct Event {
  // BEGIN GENERATED: enums Event.Kind
  enum class Kind {
    // An order has ended. A removed ship's orders go with it, without an outcome.
    kOrderOutcome,
    // A patrol or a path has passed a point.
    kOrderProgress,
    // Launch one missile or rocket, or release one bomb or countermeasure.
    kLaunch,
    // A leader or a lone pilot that is free to fight leaves every enemy that it knows of alone. It
    // is sent when that begins, and when the reason changes.
    kDecline,
    // Something said on the radio, for a game to voice. Event.ship_id is the speaker, or with
    // `from_airfield` the ship that is spoken to. Ships with Senses.no_radio say and hear nothing.
    kRadio,
    // The pilot has left by parachute. The controls stay centred, until the ship is removed or
    // handed over.
    kBailOut,
    // A door is in the pilot's way, and it asks for that to be opened. It asks again every few
    // seconds.
    kDoorCall,
    // The ship has come to rest in a berth, by order or in retreat.
    kDocked,
    // The pilot has got nowhere for minutes, though it has tried other ways. If it was flying to a
    // place that an order names, it gives that up. Otherwise it goes on trying.
    kStuck,
  };
  // END GENERATED

  Kind kind = Kind::kOrderOutcome;
  ShipId ship_id = 0;
  OrderId order_id = 0;
  Outcome outcome = Outcome::kNone;
  uint32_t points_passed = 0;  // By a patrol or a path, over all laps.
  uint32_t weapon = 0;         // Of a launch: its place in the data sheet.
  // Of a launch: the locked ship, or the missile to lure away. Or the ship that it has docked with.
  std::optional<ShipId> target_id;
  std::optional<SquadId> squad_id;  // For news of a squad's order, in place of ship_id.
  // Of a decline: the filter that ruled out target_id, the nearest enemy. Or a stuck pilot's state.
  std::string reason;
  Radio radio;
  uint64_t tick = 0;  // When it happened, as Progress counts.
  std::string piece;  // The door that is called for, or the piece that it has docked with.
};

}  // namespace sortie
