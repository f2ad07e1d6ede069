# Generated from proto/ by ./dev generate. Do not edit.
@tool
class_name SortiePlanar
extends SortieVehicleFamily
## A ship that stays in one plane: the one through its position, at right angles to whichever of the
## host's axes is nearest to the ship's own up direction. Goals count where they lie over or under
## that plane, and the level where it cuts the hull's height. The fields are those of Thrusters.

## Required.
@export var cruise_speed_mps := 0.0
var boost_speed_mps: Variant = null
## Required.
@export var throttle: SortieTravelAxis
@export var strafe_right: SortieTravelAxis
## Required.
@export var yaw: SortieTurnAxis
@export var lag_s := 0.05
@export var drag_per_s := 0.0
var drag_per_m: Variant = null
var min_speed_mps: Variant = null
var grip_per_s: Variant = null
var boost_accel_mps2: Variant = null


func _fields() -> Array[_SheetField]:
	return [
		_SheetField.required_number(&"cruise_speed_mps", [1], 0.01, 100000.0, "m/s"),
		_SheetField.optional_number(&"boost_speed_mps", [2], 0.01, 100000.0, "m/s", 0.01),
		_SheetField.required(&"throttle", [3]),
		_SheetField.plain(&"strafe_right", [4]),
		_SheetField.required(&"yaw", [7]),
		_SheetField.number(&"lag_s", [9], 0.0, 2.0, "s", 0.05),
		_SheetField.number(&"drag_per_s", [11], 0.0, 20.0, "1/s", 0.0),
		_SheetField.optional_number(&"drag_per_m", [12], 0.0, 1000.0, "1/m", 0.0),
		_SheetField.optional_number(&"min_speed_mps", [13], 0.0, 100000.0, "m/s", 0.0),
		_SheetField.optional_number(&"grip_per_s", [14], 0.0, 1000.0, "1/s", 0.0),
		_SheetField.optional_number(&"boost_accel_mps2", [15], 0.0, 1000000.0, "m/s²", 0.0),
	]
