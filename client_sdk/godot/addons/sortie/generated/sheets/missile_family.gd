# Generated from proto/ by ./dev generate. Do not edit.
@tool
class_name SortieMissileFamily
extends SortieVehicleFamily
## Pilots evade it, unless it is too weak to matter. The host moves it; see also SetTarget.

## In the unit of VehicleType.hit_points; 0 to 1e12. Default: enough to destroy any ship.
@export var damage := 1000000000000.0
## Its fastest turn, °/s, 0 (unguided) to 3,600. Default 15.
@export var turn_rate_dps := 15.0
## It bursts this near to a hull; m, 0 to 100,000. Default 0.
@export var fuze_m := 0.0
## The gain of its proportional navigation, 1 to 20. Default 3.
@export var navigation_gain := 3.0


func _fields() -> Array[_SheetField]:
	return [
		_SheetField.number(&"damage", [1], 0.0, 1000000000000.0, "", 1000000000000.0),
		_SheetField.number(&"turn_rate_dps", [2], 0.0, 3600.0, "°/s", 15.0),
		_SheetField.number(&"fuze_m", [3], 0.0, 100000.0, "m", 0.0),
		_SheetField.number(&"navigation_gain", [4], 1.0, 20.0, "", 3.0),
	]
