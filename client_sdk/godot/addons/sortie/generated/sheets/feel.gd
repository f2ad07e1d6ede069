# Generated from proto/ by ./dev generate. Do not edit.
@tool
class_name SortieFeel
extends SortieSheet
## How an axis answers its control. All of it is learnt in flight.

## The share of the control's travel, each way from the centre, that does nothing; 0 to 0.5. Default
## 0.
var dead_zone: Variant = null
## Past that, a position x counts as (1 - expo) x + expo x³; 0 to 1. Default 0.
var expo: Variant = null
## As Thrusters.lag_s, for this axis alone.
var lag_s: Variant = null
## For COMMAND_RATE, the time in which the rate gets 63% of the way to a new one, if the
## acceleration allows; s, 0 to 20. Default 0.
var ease_s: Variant = null


func _fields() -> Array[_SheetField]:
	return [
		_SheetField.optional_number(&"dead_zone", [1], 0.0, 0.5, "", 0.0),
		_SheetField.optional_number(&"expo", [2], 0.0, 1.0, "", 0.0),
		_SheetField.optional_number(&"lag_s", [3], 0.0, 2.0, "s", 0.0),
		_SheetField.optional_number(&"ease_s", [4], 0.0, 20.0, "s", 0.0),
	]
