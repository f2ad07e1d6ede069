# Generated from proto/ by ./dev generate. Do not edit.
@tool
class_name SortieTurret
extends SortieSheet
## Turns about the ship's up direction, and elevates. Reply.aims says where to.

## How far it turns each way from Weapon.yaw_deg; degrees, 0 to 180. Default 180: all round.
@export var yaw_arc_deg := 180.0
## Its lowest and highest elevation; degrees, -90 to 90. Default -90 and 90.
@export var min_pitch_deg := -90.0
@export var max_pitch_deg := 90.0
## How fast it turns, and how fast it elevates; °/s, 0.01 to 100,000. Default 180.
@export var rate_dps := 180.0


func _fields() -> Array[_SheetField]:
	return [
		_SheetField.number(&"yaw_arc_deg", [1], 0.0, 180.0, "°", 180.0),
		_SheetField.number(&"min_pitch_deg", [2], -90.0, 90.0, "°", -90.0),
		_SheetField.number(&"max_pitch_deg", [3], -90.0, 90.0, "°", 90.0),
		_SheetField.number(&"rate_dps", [4], 0.01, 100000.0, "°/s", 180.0),
	]
