# Generated from proto/ by ./dev generate. Do not edit.
@tool
class_name SortieGun
extends SortieWeaponKind

## Speed of a round, m/s, 0.1 to 1e9. Required.
@export var muzzle_speed_mps := 0.0
## How far a round flies, m, 0.1 to 1,000,000. Required.
@export var range_m := 0.0
## Whether the ship's velocity is added to a round's. Default false.
@export var inherits_velocity := false
## Share of its velocity that a round loses each second, 0 to 20. Default 0.
@export var drag_per_s := 0.0
## Whether rounds fall with Open.gravity. Default false.
@export var feels_gravity := false


func _fields() -> Array[_SheetField]:
	return [
		_SheetField.required_number(&"muzzle_speed_mps", [1], 0.1, 1000000000.0, "m/s"),
		_SheetField.required_number(&"range_m", [2], 0.1, 1000000.0, "m"),
		_SheetField.plain(&"inherits_velocity", [3]),
		_SheetField.number(&"drag_per_s", [4], 0.0, 20.0, "1/s", 0.0),
		_SheetField.plain(&"feels_gravity", [5]),
	]
