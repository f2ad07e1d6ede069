# Generated from proto/ by ./dev generate. Do not edit.
@tool
class_name SortieRockets
extends SortieWeaponKind
## Unguided, for an aircraft to fire at the ground. Each is a Launch event. It leaves along the
## weapon's line, keeps the aircraft's velocity as well, and falls. Report what is left with
## SetAmmunition.

## What the motor adds, as a mean over its flight; m/s, 1 to 100,000. Required.
@export var speed_mps := 0.0
## The furthest to fire from; m, 10 to 1,000,000. Required.
@export var range_m := 0.0


func _fields() -> Array[_SheetField]:
	return [
		_SheetField.required_number(&"speed_mps", [1], 1.0, 100000.0, "m/s"),
		_SheetField.required_number(&"range_m", [2], 10.0, 1000000.0, "m"),
	]
