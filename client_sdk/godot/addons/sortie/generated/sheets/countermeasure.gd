# Generated from proto/ by ./dev generate. Do not edit.
@tool
class_name SortieCountermeasure
extends SortieWeaponKind
## Flares, chaff or decoys. Each release is a Launch event that names the missile it is meant for.

## It is of use against a missile this near; m, 0.1 to 1,000,000. Default: any distance.
@export var range_m := 1000000.0


func _fields() -> Array[_SheetField]:
	return [
		_SheetField.number(&"range_m", [1], 0.1, 1000000.0, "m", 1000000.0),
	]
