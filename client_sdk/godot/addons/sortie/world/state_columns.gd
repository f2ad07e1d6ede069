extends RefCounted
## Reads every ship's body into a tick's columns. This runs for each ship on each tick, so it keeps
## its arrays and makes few calls.

const Body := preload("../ships/body.gd")

var states := SortieProto.ShipStates.new()

var _ships: Array[SortieShip] = []
var _bodies: Array[Body] = []
var _has_aircraft := false


func set_ships(ships: Array[SortieShip]) -> void:
	_ships = ships
	_bodies.clear()
	_has_aircraft = false
	states.ship_ids.clear()
	for ship in ships:
		_bodies.append(ship._body)
		states.ship_ids.append(ship.id)
		_has_aircraft = _has_aircraft or (ship.vehicle and ship.vehicle.family is SortieFixedWing)
	states.positions.resize(3 * ships.size())
	states.orientations.resize(4 * ships.size())
	states.velocities.resize(3 * ships.size())
	states.angular_velocities.resize(3 * ships.size())
	states.weapons_ready.resize(ships.size())
	states.on_ground.resize(ships.size() if _has_aircraft else 0)


func read(delta: float) -> void:
	var positions := states.positions
	var orientations := states.orientations
	var velocities := states.velocities
	var spins := states.angular_velocities
	var weapons_ready := states.weapons_ready
	for row in _bodies.size():
		var body := _bodies[row]
		body.sense(delta)
		var at := 3 * row
		var vector := body.pose.origin
		positions[at] = vector.x
		positions[at + 1] = vector.y
		positions[at + 2] = vector.z
		vector = body.velocity
		velocities[at] = vector.x
		velocities[at + 1] = vector.y
		velocities[at + 2] = vector.z
		vector = body.spin
		spins[at] = vector.x
		spins[at + 1] = vector.y
		spins[at + 2] = vector.z
		var turn := body.pose.basis.get_rotation_quaternion()
		at += row
		orientations[at] = turn.x
		orientations[at + 1] = turn.y
		orientations[at + 2] = turn.z
		orientations[at + 3] = turn.w
		weapons_ready[row] = _ships[row]._weapons_ready
	if _has_aircraft:
		for row in _ships.size():
			states.on_ground[row] = int(_ships[row].on_ground)
