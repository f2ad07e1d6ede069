# Generated from proto/ by ./dev generate. Do not edit.
@tool
@abstract
class_name SortieSquadOrders
extends Node
## The orders that a [SortieSquad] takes.
##
## A place or a direction is a Vector3, or a Vector2 in 2D. A node will do for a place. A ship is
## its body or its SortieShip. Each method replaces the present orders, unless [code]queued()[/code]
## is called on what it returns.


## Ends with OUTCOME_ARRIVED or OUTCOME_UNREACHABLE.
## [br][param radius_m]: How near counts as there, m, above 0. Default: half the hull's length, or
## for an aircraft a second's flight at cruise speed.
## [br][param fly_through]: Whether to arrive at speed. Default: brake for the point, unless another
## order follows.
func go_to(position: Variant, radius_m: float = NAN, fly_through: bool = false) -> SortieOrder:
	var task := SortieProto.GoToPb.new()
	var order := SortieOrder.new(&"go_to", task, false)
	task.position = order._vector(position, "position")
	task.radius_m = radius_m
	task.fly_through = fly_through
	return _give(order)


## Flies from point to point and round again, skipping those that it cannot reach. Ends with
## OUTCOME_COMPLETED, or with OUTCOME_UNREACHABLE when it can reach none.
## [br][param points]: 1 to 10,000 of them.
## [br][param radius_m]: How near counts as there, m, above 0. Default: twice that of GoTo.
## [br][param laps]: Default 0: for ever.
## [br][param points_passed]: To resume a patrol, the last OrderProgress.points_passed.
func patrol(
	points: Array,
	radius_m: float = NAN,
	laps: int = 0,
	points_passed: int = 0,
) -> SortieOrder:
	var task := SortieProto.PatrolPb.new()
	var order := SortieOrder.new(&"patrol", task, false)
	task.points = order._vectors(points, "points")
	task.radius_m = radius_m
	task.laps = laps
	task.points_passed = points_passed
	return _give(order)


## Keeps station on another ship. Ends with OUTCOME_TARGET_DESTROYED or OUTCOME_TARGET_GONE.
## [br][param offset]: The station, from the leader. Default: behind it by twice the two hulls'
## lengths.
func follow(leader: Node, offset: Variant = null) -> SortieOrder:
	var task := SortieProto.FollowPb.new()
	var order := SortieOrder.new(&"follow", task, false)
	order._name_ships(task, &"leader_id", leader, true)
	task.offset = order._offset(offset)
	return _give(order)


## Attacks one ship, whose present place the pilot is told. Ends with OUTCOME_TARGET_DESTROYED,
## OUTCOME_TARGET_GONE or OUTCOME_TARGET_LOST.
func attack(target: Node) -> SortieOrder:
	var task := SortieProto.AttackPb.new()
	var order := SortieOrder.new(&"attack", task, false)
	order._name_ships(task, &"target_id", target, true)
	return _give(order)


## Picks its own targets among the other teams, and waits when there are none. Never ends.
func engage() -> SortieOrder:
	var task := SortieProto.EngagePb.new()
	var order := SortieOrder.new(&"engage", task, false)
	return _give(order)


## Stays at a point, which an aircraft circles. Ends only with OUTCOME_UNREACHABLE.
## [br][param position]: Default: wherever the ship can stop.
## [br][param facing]: Where the nose points. Default: level, on the present heading.
func hold(position: Variant = null, facing: Variant = null) -> SortieOrder:
	var task := SortieProto.HoldPb.new()
	var order := SortieOrder.new(&"hold", task, false)
	task.position = order._vector(position, "position")
	task.facing = order._vector(facing, "facing")
	return _give(order)


## Flies beside another ship, and attacks the enemies that come near it, its attackers first. Ends
## with OUTCOME_TARGET_DESTROYED or OUTCOME_TARGET_GONE.
## [br][param radius_m]: How near, m, above 0. Default: twice the weapons' range.
func escort(ship: Node, radius_m: float = NAN) -> SortieOrder:
	var task := SortieProto.EscortPb.new()
	var order := SortieOrder.new(&"escort", task, false)
	order._name_ships(task, &"ship_id", ship, true)
	task.radius_m = radius_m
	return _give(order)


## Waits in an area, and attacks the enemies that enter it. Never ends.
## [br][param radius_m]: m, above 0. Default: twice the weapons' range.
func guard(position: Variant, radius_m: float = NAN) -> SortieOrder:
	var task := SortieProto.GuardPb.new()
	var order := SortieOrder.new(&"guard", task, false)
	task.position = order._vector(position, "position")
	task.radius_m = radius_m
	return _give(order)


## "Rejoin": a squad breaks off and forms on its leader. Ends with OUTCOME_COMPLETED.
func regroup() -> SortieOrder:
	var task := SortieProto.RegroupPb.new()
	var order := SortieOrder.new(&"regroup", task, false)
	return _give(order)


## An Attack on the ship that the leader is going for when the order begins: the one that SetTarget
## names, or else the enemy nearest to its nose, within 30°. With none, it ends with
## OUTCOME_TARGET_LOST.
func attack_my_target() -> SortieOrder:
	var task := SortieProto.AttackMyTargetPb.new()
	var order := SortieOrder.new(&"attack_my_target", task, false)
	return _give(order)


## The wingmen keep formation, and attack the enemies that come near the leader, its attackers
## first. Never ends.
## [br][param radius_m]: How near, m, above 0. Default: twice the weapons' range.
func cover_me(radius_m: float = NAN) -> SortieOrder:
	var task := SortieProto.CoverMePb.new()
	var order := SortieOrder.new(&"cover_me", task, false)
	task.radius_m = radius_m
	return _give(order)


## The wingmen turn hard away, and then fight as under Engage, without keeping to the leader. Never
## ends.
func break_formation(
	side: SortieProto.BreakFormationSide = SortieProto.BreakFormationSide.UNSPECIFIED,
) -> SortieOrder:
	var task := SortieProto.BreakFormationPb.new()
	var order := SortieOrder.new(&"break_formation", task, false)
	task.side = side
	return _give(order)


## Taxis out, takes off and climbs away. A parked aircraft does that for any order that needs it in
## the air, so this one is for choosing the runway, or for waiting until a whole squad is up. Ends
## with OUTCOME_COMPLETED, or with OUTCOME_UNREACHABLE when there is no way to the runway.
## [br][param airfield]: Airfield.name. Default: the one that it stands on.
## [br][param runway]: Default: the one with the most headwind.
func take_off(airfield: String = "", runway: String = "") -> SortieOrder:
	var task := SortieProto.TakeOffPb.new()
	var order := SortieOrder.new(&"take_off", task, false)
	task.airfield = airfield
	task.runway = runway
	return _give(order)


## Returns to an airfield, lands and parks. A squad keeps formation until it is near, and the order
## ends when all have parked. A ship without wings flies to its parking place and stops over it.
## Ends with OUTCOME_ARRIVED or OUTCOME_UNREACHABLE.
## [br][param airfield]: Default: the one that it left from, or else the nearest that will take it.
## [br][param runway]: Default: the one with the most headwind and a clear approach. This and the
## next need [code]airfield[/code].
## [br][param parking]: Default, and when that one is taken: the one that it left from, or else any
## that is free.
func land(airfield: String = "", runway: String = "", parking: String = "") -> SortieOrder:
	var task := SortieProto.LandPb.new()
	var order := SortieOrder.new(&"land", task, false)
	task.airfield = airfield
	task.runway = runway
	task.parking = parking
	return _give(order)


## Aircraft attack something on the ground, pass after pass. Ends with OUTCOME_OUT_OF_AMMUNITION;
## for a ship, as Attack does; and with OUTCOME_COMPLETED when an area is clear, or when all that
## there was to drop has been dropped on a point.
## [br][param target]: A ship, whose present place the pilot is told.
## [br][param position]: A point to drop bombs or rockets on, or with radius_m the centre of an
## area.
## [br][param radius_m]: It attacks the enemies on the ground that it finds this near to
## [code]position[/code]; m, above 0.
## [br][param height_m]: For level bombing, above the target; m, above 0. Default 600.
func strike(
	target: Node = null,
	position: Variant = null,
	radius_m: float = NAN,
	method: SortieProto.StrikeMethod = SortieProto.StrikeMethod.UNSPECIFIED,
	height_m: float = NAN,
) -> SortieOrder:
	var task := SortieProto.StrikePb.new()
	var order := SortieOrder.new(&"strike", task, false)
	order._name_ships(task, &"target_id", target, true)
	task.position = order._vector(position, "position")
	task.radius_m = radius_m
	task.method = method
	task.height_m = height_m
	return _give(order)


## Makes the pilot a forward air controller. It circles the area, and directs the flights that
## support it to the enemies there. Never ends.
## [br][param position]: Where it circles, at that height. Required.
## [br][param radius_m]: Of the area, at any height; m, above 0. Required.
func control_area(position: Variant, radius_m: float = NAN) -> SortieOrder:
	var task := SortieProto.ControlAreaPb.new()
	var order := SortieOrder.new(&"control_area", task, false)
	task.position = order._vector(position, "position")
	task.radius_m = radius_m
	return _give(order)


## Checks in with a forward air controller, waits, and attacks what it is directed to. Ends with
## OUTCOME_COMPLETED when the controller has no more for it, with OUTCOME_OUT_OF_AMMUNITION, or with
## OUTCOME_TARGET_DESTROYED or OUTCOME_TARGET_GONE when the controller is lost.
## [br][param controller]: A pilot with a ControlArea order, or a ship that the host flies, which
## directs it with SetTarget.
## [br][param position]: Where it waits. Default: wherever it is.
func support(controller: Node, position: Variant = null) -> SortieOrder:
	var task := SortieProto.SupportPb.new()
	var order := SortieOrder.new(&"support", task, false)
	order._name_ships(task, &"controller_id", controller, true)
	task.position = order._vector(position, "position")
	return _give(order)


## For a host that scripts its own tactics. The pilot flies the velocity as nearly as its craft and
## its avoidance allow, and plans no route. Replace it as often as you like. It ends only if the
## pilot turns back or gives up, and then the next one waits until it can be flown.
## [br][param velocity]: Over the ground. Zero stops the ship, and makes an aircraft circle.
## Required.
## [br][param facing]: Where the nose points, in a ship that can point one way and go another.
## Default: at aim_at_id, or else along the velocity.
## [br][param aim_at]: A ship to bring the weapons to bear on, which comes before
## [code]facing[/code], and to fire at unless it is an ally. An aircraft leaves the velocity for
## that only when the ship is near, and within 35° of it.
func steer(velocity: Variant, facing: Variant = null, aim_at: Node = null) -> SortieOrder:
	var task := SortieProto.SteerPb.new()
	var order := SortieOrder.new(&"steer", task, true)
	task.velocity = order._vector(velocity, "velocity")
	task.facing = order._vector(facing, "facing")
	order._name_ships(task, &"aim_at_id", aim_at, false)
	return _give(order)


## Flies through a row of gates, or along a curve of close points, by a racing line. It looks ahead
## into the FollowPath orders that come next, so a gate with its own size, direction, speed or time
## is an order of its own. Ends with OUTCOME_COMPLETED or OUTCOME_UNREACHABLE.
## [br][param points]: 1 to 10,000 of them.
## [br][param radius_m]: How near it has to pass each, m, above 0. Default: twice that of GoTo.
## [br][param direction]: The way in which it has to cross the last. Default: any.
## [br][param arrive_at_s]: The Tick.time_s at which it is to pass the last. Default: as soon as it
## can.
## [br][param loops]: Whether it goes round again, for ever.
## [br][param points_passed]: To resume a path, the last OrderProgress.points_passed.
func follow_path(
	points: Array,
	radius_m: float = NAN,
	direction: Variant = null,
	arrive_at_s: float = NAN,
	loops: bool = false,
	points_passed: int = 0,
) -> SortieOrder:
	var task := SortieProto.FollowPathPb.new()
	var order := SortieOrder.new(&"follow_path", task, false)
	task.points = order._vectors(points, "points")
	task.radius_m = radius_m
	task.direction = order._vector(direction, "direction")
	task.arrive_at_s = arrive_at_s
	task.loops = loops
	task.points_passed = points_passed
	return _give(order)


## Gets away from the enemies that it knows of, by cover where there is some. Ends with
## OUTCOME_COMPLETED once none is near, or with a rally point as GoTo does.
## [br][param position]: The rally point. Default: none.
## [br][param radius_m]: An enemy is near within this, m, above 0. Default: three times the range of
## its weapons.
func flee(position: Variant = null, radius_m: float = NAN) -> SortieOrder:
	var task := SortieProto.FleePb.new()
	var order := SortieOrder.new(&"flee", task, false)
	task.position = order._vector(position, "position")
	task.radius_m = radius_m
	return _give(order)


## Flies into a berth that moves and turns with another ship or a piece, and waits its turn for
## that. It then stays there, and leaves by the same way for its next order. Only for a ship with
## side thrusters. Ends with OUTCOME_ARRIVED, OUTCOME_UNREACHABLE, OUTCOME_TARGET_DESTROYED or
## OUTCOME_TARGET_GONE.
## [br][param ship]: A ship or an obstacle. This or [code]piece[/code] is required.
## [br][param berth]: Where its own centre is to be, from that ship's. It may lie within the hull,
## as a bay does. Required.
## [br][param entry]: Where the straight way in begins, outside the hull. Default: four of its own
## lengths out from the nearest side.
## [br][param yaw_deg]: Its attitude in the berth, from that ship's: to the right, then up, then
## right side down; degrees, -180 to 180. Default 0.
func dock(
	ship: Node = null,
	berth: Variant = null,
	entry: Variant = null,
	yaw_deg: float = 0.0,
	pitch_deg: float = 0.0,
	roll_deg: float = 0.0,
) -> SortieOrder:
	var task := SortieProto.DockPb.new()
	var order := SortieOrder.new(&"dock", task, false)
	order._name_frame(task, &"ship_id", &"piece", ship)
	task.berth = order._offset(berth)
	task.entry = order._offset(entry)
	task.yaw_deg = yaw_deg
	task.pitch_deg = pitch_deg
	task.roll_deg = roll_deg
	return _give(order)


## Leaves a berth in which it was spawned, moving with the other ship until it is out. Only for a
## ship with side thrusters. Ends with OUTCOME_COMPLETED, and otherwise as Dock does.
## [br][param ship]: A ship or an obstacle. This or [code]piece[/code] is required.
## [br][param entry]: Where the straight way out ends. Default: as for Dock.
func launch(ship: Node = null, entry: Variant = null) -> SortieOrder:
	var task := SortieProto.LaunchFromPb.new()
	var order := SortieOrder.new(&"launch", task, false)
	order._name_frame(task, &"ship_id", &"piece", ship)
	task.entry = order._offset(entry)
	return _give(order)


@abstract func _give(order: SortieOrder) -> SortieOrder
