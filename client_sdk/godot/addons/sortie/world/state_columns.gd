extends RefCounted
## Reads every ship's body into a tick's columns.

const _Body := preload("../ships/body.gd")
const _Writer := preload("../link/wire_writer.gd")

var states := SortieProto.ShipStatesPb.new()

var _ships: Array[SortieShip] = []
var _bodies: Array[_Body] = []
var _has_aircraft := false
var _has_unready_weapons := false
var _positions := PackedVector3Array()
var _orientations := PackedVector4Array()
var _velocities := PackedVector3Array()
var _spins := PackedVector3Array()


func set_ships(ships: Array[SortieShip]) -> void:
	_ships = ships
	_bodies.clear()
	_has_aircraft = false
	_has_unready_weapons = false
	states.ship_ids.clear()
	for ship in ships:
		_bodies.append(ship._body)
		states.ship_ids.append(ship.id)
		var family: SortieVehicleFamily = ship.vehicle.family if ship.vehicle else null
		_has_aircraft = _has_aircraft or family is SortieFixedWing or family is SortieRotorcraft
		_has_unready_weapons = _has_unready_weapons or ship._reports_readiness
	_positions.resize(ships.size())
	_orientations.resize(ships.size())
	_velocities.resize(ships.size())
	_spins.resize(ships.size())
	states.weapons_ready.resize(ships.size() if _has_unready_weapons else 0)
	states.on_ground.resize(ships.size() if _has_aircraft else 0)


func read(delta: float) -> void:
	for row in _bodies.size():
		_bodies[row].sense(delta, row, _positions, _orientations, _velocities, _spins)
	states.positions = _Writer.doubles_of(_positions.to_byte_array())
	states.orientations = _Writer.floats_of(_orientations.to_byte_array())
	states.velocities = _Writer.floats_of(_velocities.to_byte_array())
	states.angular_velocities = _Writer.floats_of(_spins.to_byte_array())
	var weapons_ready := states.weapons_ready
	for row in weapons_ready.size():
		weapons_ready[row] = _ships[row]._weapons_ready
	var on_ground := states.on_ground
	for row in on_ground.size():
		on_ground[row] = int(_ships[row].on_ground or _ships[row]._body.stands)
