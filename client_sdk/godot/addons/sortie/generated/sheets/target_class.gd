# Generated from proto/ by ./dev generate. Do not edit.
@tool
class_name SortieTargetClass
extends SortieSheet

## VehicleType.ship_class. Required.
@export var name := ""
## -100 to 100. Required.
@export var points := 0.0


func _fields() -> Array[_SheetField]:
	return [
		_SheetField.plain(&"name", [1]),
		_SheetField.required_number(&"points", [2], -100.0, 100.0, ""),
	]
