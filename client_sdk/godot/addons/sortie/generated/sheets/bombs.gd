# Generated from proto/ by ./dev generate. Do not edit.
@tool
class_name SortieBombs
extends SortieWeaponKind
## Each is a Launch event. It leaves with the aircraft's velocity, and falls. Report what is left
## with SetAmmunition.

## Share of its velocity through the air that it loses each second, 0 to 1. Default 0.
@export var drag_per_s := 0.0
## How far the blast does damage; m, 0 to 100,000. Default 30. The pilot keeps out of it, and drops
## none that near to an ally.
@export var blast_m := 30.0


func _fields() -> Array[_SheetField]:
	return [
		_SheetField.number(&"drag_per_s", [1], 0.0, 1.0, "1/s", 0.0),
		_SheetField.number(&"blast_m", [2], 0.0, 100000.0, "m", 30.0),
	]
