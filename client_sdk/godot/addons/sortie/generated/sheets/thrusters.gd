# Generated from proto/ by ./dev generate. Do not edit.
@tool
class_name SortieThrusters
extends SortieVehicleFamily
## A hover or space craft. Where it has no thruster for a push, the pilot turns it and burns.

## Top speed without boost, m/s, 0.01 to 100,000. Required.
@export var cruise_speed_mps := 0.0
## Top speed with boost, m/s, from the cruise speed to 100,000. Default: no boost.
var boost_speed_mps: Variant = null
## Required.
@export var throttle: SortieTravelAxis
## Default: it has no such thrusters.
@export var strafe_right: SortieTravelAxis
@export var strafe_up: SortieTravelAxis
## All three are required.
@export var pitch: SortieTurnAxis
@export var yaw: SortieTurnAxis
@export var roll: SortieTurnAxis
## Time for an actuator to get 63% of the way to a new setting, s, 0 to 2. Default 0.05.
@export var lag_s := 0.05
## Whether the pilot must hold the ship up against Open.gravity, for which strafe_up needs a tenth
## more than that. Default: it holds itself up.
@export var feels_gravity := false
## The rest is learnt in flight, so it only makes the first seconds better. Its drag slows it by
## drag_per_s × v + drag_per_m × v², in m/s². 0 to 20, and 0 to 1,000. Default 0.
@export var drag_per_s := 0.0
var drag_per_m: Variant = null
## The throttle cannot take it below this speed; m/s, from 0 to under the cruise speed. 0 is for a
## ship that brakes but cannot reverse. Default: none.
var min_speed_mps: Variant = null
## How fast its velocity turns towards its nose: 1 over the time that 63% takes, 0 to 1,000. Use
## 1,000 for a ship on rails. Default 0: it drifts.
var grip_per_s: Variant = null
## What boost adds to the acceleration at full throttle; m/s², 0 to 1,000,000. Default 0.
var boost_accel_mps2: Variant = null


func _fields() -> Array[_SheetField]:
	return [
		_SheetField.required_number(&"cruise_speed_mps", [1], 0.01, 100000.0, "m/s"),
		_SheetField.optional_number(&"boost_speed_mps", [2], 0.01, 100000.0, "m/s", 0.01),
		_SheetField.required(&"throttle", [3]),
		_SheetField.plain(&"strafe_right", [4]),
		_SheetField.plain(&"strafe_up", [5]),
		_SheetField.required(&"pitch", [6]),
		_SheetField.required(&"yaw", [7]),
		_SheetField.required(&"roll", [8]),
		_SheetField.number(&"lag_s", [9], 0.0, 2.0, "s", 0.05),
		_SheetField.plain(&"feels_gravity", [10]),
		_SheetField.number(&"drag_per_s", [11], 0.0, 20.0, "1/s", 0.0),
		_SheetField.optional_number(&"drag_per_m", [12], 0.0, 1000.0, "1/m", 0.0),
		_SheetField.optional_number(&"min_speed_mps", [13], 0.0, 100000.0, "m/s", 0.0),
		_SheetField.optional_number(&"grip_per_s", [14], 0.0, 1000.0, "1/s", 0.0),
		_SheetField.optional_number(&"boost_accel_mps2", [15], 0.0, 1000000.0, "m/s²", 0.0),
	]
