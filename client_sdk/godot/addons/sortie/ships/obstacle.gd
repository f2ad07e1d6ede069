@tool
@icon("../icons/obstacle.svg")
class_name SortieObstacle
extends SortieShip
## Tells the pilots of a rock, a wreck or anything else that moves and is only in the way.
##
## Make it a child of the body. Pilots foresee its motion, avoid it, and do not fire through it.

## A hull's proportions are rounded up to these steps, so that a few types serve all rocks.
const _STEPS := 16.0
const _SIDES: Array[StringName] = [&"length_m", &"width_m", &"height_m", &"radius_m"]


func _init() -> void:
	team = 0


func _validate_property(property: Dictionary) -> void:
	if property["name"] in [&"team", &"vehicle", &"squad", &"nose"]:
		property["usage"] = PROPERTY_USAGE_NONE


func _sheet() -> SortieVehicle:
	var sheet := SortieVehicle.new()
	sheet.resource_name = "obstacle"
	sheet.family = SortieObstacleFamily.new()
	return sheet


func _prepare(unit_m: float) -> SortieHull:
	var hull := super(unit_m)
	var sides_m: Dictionary[StringName, float] = {}
	for side in _SIDES:
		if hull.get(side) != null:
			sides_m[side] = hull.get(side)
	_spawn.hull_scale = sides_m.values().max()
	for side in sides_m:
		var steps := snappedf(sides_m[side] / _spawn.hull_scale * _STEPS, 0.001)
		hull.set(side, maxf(ceilf(steps), 1.0) / _STEPS)
	return hull
