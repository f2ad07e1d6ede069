extends RefCounted
## Asks the server where the level's surfaces are, by what pilots can see through them.

const Suite := preload("suite.gd")

## A surface may be this far from where Godot's rays find it, m.
const TOLERANCE_M := 0.25

const _SIGHT_M := 3.0
const _TIME_TO_NOTICE_S := 0.5

var _suite: Suite
var _is_flat: bool
var _unit: float
var _dice := RandomNumberGenerator.new()
var _observer := SortieVehicle.new()
var _marker := SortieVehicle.new()


func _init(suite: Suite, is_flat := false) -> void:
	_suite = suite
	_is_flat = is_flat
	_unit = suite.world.pixels_per_meter if is_flat else 1.0
	_dice.seed = 1
	_marker.hull = SortieHull.new()
	_marker.hull.radius_m = 0.01
	var planar := load("res://addons/sortie/vehicles/planar_ship.tres") as SortieVehicle
	_observer = (planar if is_flat else suite.hover_sheet()).duplicate() as SortieVehicle
	_observer.hull = _marker.hull
	_observer.senses = SortieSenses.new()
	_observer.senses.needs_clear_line = true
	_observer.senses.no_radio = true
	_observer.senses.range_m = _SIGHT_M


## Casts Godot's rays at each place, from all round or from above. Pilots must see to just short
## of where those hit, and not to just beyond.
func compare(
	places: Dictionary[String, Vector3], reach: float, rays: int, from_above := false
) -> void:
	await _suite.run_for(0.1)
	for turn in rays:
		var lines: Array[PackedVector3Array] = []
		for label in places:
			var hit := _find_surface(places[label], reach, from_above)
			_suite.expect(not hit.is_empty(), "Godot's rays miss the " + label)
			var step := hit[1] * TOLERANCE_M * _unit
			lines.append(PackedVector3Array([hit[0] - 4.0 * step, hit[0] - step]))
			lines.append(PackedVector3Array([hit[0] - 4.0 * step, hit[0] + step]))
		var clear := await which_are_clear(lines)
		for i in places.size():
			var place := "%s at %s" % [places.keys()[i], lines[2 * i][1]]
			_suite.expect(clear[2 * i], "the server has too much " + place)
			_suite.expect(not clear[2 * i + 1], "the server has too little " + place)


func is_solid_at(point: Vector3, across := Vector3.RIGHT) -> bool:
	var clear := await which_are_clear([PackedVector3Array([point - across, point + across])])
	return not clear[0]


func which_are_clear(lines: Array[PackedVector3Array]) -> Array[bool]:
	var observers: Array[SortiePilot] = []
	var markers: Array[SortieShip] = []
	for line in lines:
		var pilot := SortiePilot.new()
		pilot.vehicle = _observer
		pilot.moves_body = false
		pilot.explains = true
		pilot.engage()
		observers.append(_put(pilot, line[0]))
		var marker := SortieShip.new()
		marker.vehicle = _marker
		marker.team = 2
		markers.append(_put(marker, line[1]))
	await _suite.run_for(_TIME_TO_NOTICE_S)
	var clear: Array[bool] = []
	for i in lines.size():
		clear.append(false)
		for score in observers[i].explanation.targets:
			clear[i] = clear[i] or score.ship_id == markers[i].id
	for ship: SortieShip in observers + markers:
		ship.body.free()
	return clear


func _put(ship: SortieShip, at: Vector3) -> SortieShip:
	var body: Node = Node2D.new() if _is_flat else Node3D.new()
	body.set(&"position", Vector2(at.x, at.z) as Variant if _is_flat else at)
	body.add_child(ship)
	_suite.add_child(body)
	return ship


# The point and the direction of a ray that meets a surface fairly squarely.
func _find_surface(centre: Vector3, reach: float, from_above: bool) -> PackedVector3Array:
	for attempt in 500:
		var to := centre + _scatter() * reach * 0.3
		var way := Vector3.DOWN if from_above else _scatter().normalized()
		var hit := _cast(to - way * reach, to + way * reach)
		if not hit.is_empty() and hit[1].dot(way) < -0.6:
			return [hit[0], way]
	return []


func _scatter() -> Vector3:
	var scatter := Vector3(_dice.randfn(), 0.0 if _is_flat else _dice.randfn(), _dice.randfn())
	return scatter.limit_length(2.0)


func _cast(from: Vector3, to: Vector3) -> PackedVector3Array:
	var hit: Dictionary
	if _is_flat:
		var flat := PhysicsRayQueryParameters2D.create(Vector2(from.x, from.z), Vector2(to.x, to.z))
		hit = _suite.get_viewport().world_2d.direct_space_state.intersect_ray(flat)
	else:
		var ray := PhysicsRayQueryParameters3D.create(from, to)
		hit = _suite.get_viewport().world_3d.direct_space_state.intersect_ray(ray)
	if hit.is_empty():
		return []
	return [
		SortieShip._Space.vector_of(hit["position"]), SortieShip._Space.vector_of(hit["normal"])
	]
