# Generated from proto/ by ./dev generate. Do not edit.
@tool
class_name SortieWheels
extends SortieSheet

## Whether the third wheel is under the tail. Default: under the nose.
@export var tail_wheel := false
## Of the hull's centre above the ground when it is parked; m, 0.01 to 1,000. Default: half the
## hull's height. The pilot corrects it once it has stood on an airfield.
var height_m: Variant = null


func _fields() -> Array[_SheetField]:
	return [
		_SheetField.plain(&"tail_wheel", [1]),
		_SheetField.optional_number(&"height_m", [2], 0.01, 1000.0, "m", 0.01),
	]
