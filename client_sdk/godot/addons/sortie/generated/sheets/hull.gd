# Generated from proto/ by ./dev generate. Do not edit.
@tool
class_name SortieHull
extends SortieSheet
## The shape that holds the ship, centred on the position that the host reports. It is a box, given
## by a length and a width; a sphere, given by a radius; or an upright disc, given by a radius and a
## height. Each is in metres, 0.01 to 100,000.

var length_m: Variant = null
var width_m: Variant = null
## Default for a box: its width.
var height_m: Variant = null
var radius_m: Variant = null


func _fields() -> Array[_SheetField]:
	return [
		_SheetField.optional_number(&"length_m", [1], 0.01, 100000.0, "m", 0.01),
		_SheetField.optional_number(&"width_m", [2], 0.01, 100000.0, "m", 0.01),
		_SheetField.optional_number(&"height_m", [3], 0.01, 100000.0, "m", 0.01),
		_SheetField.optional_number(&"radius_m", [4], 0.01, 100000.0, "m", 0.01),
	]
