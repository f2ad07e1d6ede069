# Generated from proto/ by ./dev generate. Do not edit.
@tool
class_name SortiePerformanceRow
extends SortieSheet

## Each is required. m, within 1e6; m/s, 0 to 100,000.
@export var altitude_m := 0.0
@export var top_speed_mps := 0.0
@export var climb_mps := 0.0


func _fields() -> Array[_SheetField]:
	return [
		_SheetField.required_number(&"altitude_m", [1], -1000000.0, 1000000.0, "m"),
		_SheetField.required_number(&"top_speed_mps", [2], 0.0, 100000.0, "m/s"),
		_SheetField.required_number(&"climb_mps", [3], 0.0, 100000.0, "m/s"),
	]
