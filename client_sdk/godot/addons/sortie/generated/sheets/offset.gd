# Generated from proto/ by ./dev generate. Do not edit.
@tool
class_name SortieOffset
extends SortieSheet
## A place on or around a ship, measured from the centre of its hull.

## Each is in metres, within 1e6, and 0 by default.
@export var forward_m := 0.0
@export var right_m := 0.0
@export var up_m := 0.0


func _fields() -> Array[_SheetField]:
	return [
		_SheetField.number(&"forward_m", [1], -INF, INF, "m", 0.0),
		_SheetField.number(&"right_m", [2], -INF, INF, "m", 0.0),
		_SheetField.number(&"up_m", [3], -INF, INF, "m", 0.0),
	]
