# Generated from proto/ by ./dev generate. Do not edit.
@tool
class_name SortieTravelAxis
extends SortieSheet

## Default COMMAND_ACCELERATION.
@export var commands := SortieProto.Command.UNSPECIFIED
## Acceleration at +1, m/s², 0.001 to 100,000. Required.
@export var accel_mps2 := 0.0
## Acceleration at -1, m/s², up to 100,000. 0 is for a throttle with no reverse, which is then never
## set below 0; if it commands a speed, it still brakes. Default accel_mps2.
var reverse_accel_mps2: Variant = null
## For COMMAND_RATE, the speed at +1, m/s, 0.01 to 100,000. Default: cruise speed. Boost raises the
## throttle's by the ratio of boost to cruise speed.
var speed_mps: Variant = null
## Whether the control is a pair of keys, and so only ever -1, 0 or +1. Default false.
@export var on_off := false
## Default: it answers in proportion, with the lag of the whole craft.
@export var feel: SortieFeel


func _fields() -> Array[_SheetField]:
	return [
		_SheetField.plain(&"commands", [1]),
		_SheetField.required_number(&"accel_mps2", [2], 0.001, 100000.0, "m/s²"),
		_SheetField.optional_number(&"reverse_accel_mps2", [3], 0.0, 100000.0, "m/s²", 0.0),
		_SheetField.optional_number(&"speed_mps", [4], 0.01, 100000.0, "m/s", 0.01),
		_SheetField.plain(&"on_off", [5]),
		_SheetField.plain(&"feel", [6]),
	]
