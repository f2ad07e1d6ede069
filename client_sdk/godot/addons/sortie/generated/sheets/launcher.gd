# Generated from proto/ by ./dev generate. Do not edit.
@tool
class_name SortieLauncher
extends SortieWeaponKind
## Lock-on missiles. Each one is a Launch event, not a trigger.

## The target must be between these; m, up to 1,000,000. range_m is required; default 0.
@export var range_m := 0.0
@export var min_range_m := 0.0
## It must have stayed this near to where the launcher points; degrees, 0.1 to 180. Default 15.
@export var lock_cone_deg := 15.0
## For this long; s, 0 to 60. Default 1.
@export var lock_s := 1.0


func _fields() -> Array[_SheetField]:
	return [
		_SheetField.required_number(&"range_m", [1], 0.1, 1000000.0, "m"),
		_SheetField.number(&"min_range_m", [2], 0.0, 1000000.0, "m", 0.0),
		_SheetField.number(&"lock_cone_deg", [3], 0.1, 180.0, "°", 15.0),
		_SheetField.number(&"lock_s", [4], 0.0, 60.0, "s", 1.0),
	]
