# Generated from proto/ by ./dev generate. Do not edit.
@tool
class_name SortieTurnAxis
extends SortieSheet

## Default COMMAND_RATE.
@export var commands := SortieProto.Command.UNSPECIFIED
## Fastest turn, °/s, 0.01 to 3,600. Required.
@export var rate_dps := 0.0
## How fast that rate is reached, °/s², 0.001 to 1,000,000. Default 4 × rate_dps.
var accel_dps2: Variant = null
## As in TravelAxis.
@export var on_off := false
@export var feel: SortieFeel
## For COMMAND_ACCELERATION, the angular damping: the share of its rate that it loses each second, 0
## to 1,000. Default 0. It is learnt in flight.
var drag_per_s: Variant = null


func _fields() -> Array[_SheetField]:
	return [
		_SheetField.plain(&"commands", [1]),
		_SheetField.required_number(&"rate_dps", [2], 0.01, 3600.0, "°/s"),
		_SheetField.optional_number(&"accel_dps2", [3], 0.001, 1000000.0, "°/s²", 0.001),
		_SheetField.plain(&"on_off", [4]),
		_SheetField.plain(&"feel", [5]),
		_SheetField.optional_number(&"drag_per_s", [6], 0.0, 1000.0, "1/s", 0.0),
	]
