# Generated from proto/ by ./dev generate. Do not edit.
@tool
class_name SortieBeam
extends SortieWeaponKind
## Strikes at once, so it needs no lead.

## m, 0.1 to 1,000,000. Required.
@export var range_m := 0.0


func _fields() -> Array[_SheetField]:
	return [
		_SheetField.required_number(&"range_m", [1], 0.1, 1000000.0, "m"),
	]
