# Generated from proto/ by ./dev generate. Do not edit.
@tool
class_name SortieFixedWing
extends SortieVehicleFamily
## An aircraft. From its stall speed and its g limit, the pilot learns the rest in flight. Speeds
## are as an airspeed indicator shows them, so they hold at every altitude; see SetAir. A g is 9.81
## m/s².

## In level flight with flaps and gear up, m/s, 1 to 1,000. Required.
@export var stall_speed_mps := 0.0
## The most that the airframe may pull, g, 1.5 to 100. Required.
@export var max_g := 0.0
## The most that it may push, g, -100 to 0. Default: -0.25 × max_g.
var min_g: Variant = null
## Never to be exceeded; m/s, from 1.5 × the stall speed to 10,000. Default: 1.7 × the speed at
## which it can first pull max_g.
var max_speed_mps: Variant = null
## For orders that name no speed; m/s, from 1.2 × the stall speed to the max speed. Default: 0.9 ×
## the speed at which it can first pull max_g, and at least 1.4 × the stall speed.
var cruise_speed_mps: Variant = null
## The most angle of attack to fly at; degrees, 3 to 60. Default 18. The pilot keeps lower still
## where the wing has reached the lift of the stall speed, or has been felt to stall.
@export var max_alpha_deg := 18.0
@export var steering := SortieProto.FixedWingSteering.UNSPECIFIED
## Default: it cannot take off or land. They need STEERING_STICK, and ShipStates.on_ground.
@export var wheels: SortieWheels


func _fields() -> Array[_SheetField]:
	return [
		_SheetField.required_number(&"stall_speed_mps", [1], 1.0, 1000.0, "m/s"),
		_SheetField.required_number(&"max_g", [2], 1.5, 100.0, "g"),
		_SheetField.optional_number(&"min_g", [3], -100.0, 0.0, "g", 0.0),
		_SheetField.optional_number(&"max_speed_mps", [4], 1.5, 10000.0, "m/s", 1.5),
		_SheetField.optional_number(&"cruise_speed_mps", [5], 1.2, 10000.0, "m/s", 1.2),
		_SheetField.number(&"max_alpha_deg", [6], 3.0, 60.0, "°", 18.0),
		_SheetField.plain(&"steering", [7]),
		_SheetField.plain(&"wheels", [8]),
	]
