# Generated from proto/ by ./dev generate. Do not edit.
@tool
class_name SortieRotorcraft
extends SortieVehicleFamily
## A helicopter or a multirotor: it pushes along its own up, and tilts to move. The throttle, from 0
## to 1, is the collective. Pitch, roll and yaw may each command a torque, a rate or a tilt. The
## pilot learns the rest. The hull includes the rotor discs, and the host reports
## ShipStates.on_ground.

## Over the ground; m/s, 0.5 to 200. Required.
@export var cruise_speed_mps := 0.0


func _fields() -> Array[_SheetField]:
	return [
		_SheetField.required_number(&"cruise_speed_mps", [1], 0.5, 200.0, "m/s"),
	]
