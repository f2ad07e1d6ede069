# Generated from proto/ by ./dev generate. Do not edit.
@tool
class_name SortieBlindZone
extends SortieSheet
## A cone that the cockpit or the airframe hides.

## Its axis, as in Weapon. Default: the nose.
@export var yaw_deg := 0.0
@export var pitch_deg := 0.0
## Degrees, 0 to 180. Required.
@export var half_angle_deg := 0.0


func _fields() -> Array[_SheetField]:
	return [
		_SheetField.number(&"yaw_deg", [1], -180.0, 180.0, "°", 0.0),
		_SheetField.number(&"pitch_deg", [2], -90.0, 90.0, "°", 0.0),
		_SheetField.required_number(&"half_angle_deg", [3], 0.0, 180.0, "°"),
	]
