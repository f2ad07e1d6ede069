# Generated from proto/ by ./dev generate. Do not edit.
@tool
class_name SortiePerformance
extends SortieSheet
## What a ship can do at each altitude, which is the height above the world's first origin.

## In rising order of altitude, and joined by straight lines.
@export var rows: Array[SortiePerformanceRow] = []
## m, within 1e6. Default: none.
var ceiling_m: Variant = null


func _fields() -> Array[_SheetField]:
	return [
		_SheetField.plain(&"rows", [1]),
		_SheetField.optional_number(&"ceiling_m", [2], -1000000.0, 1000000.0, "m", 0.0),
	]
