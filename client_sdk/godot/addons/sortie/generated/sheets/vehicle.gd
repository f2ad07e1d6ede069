# Generated from proto/ by ./dev generate. Do not edit.
@tool
class_name SortieVehicle
extends SortieSheet
## The data sheet of a kind of ship, or of anything else that moves. Rough figures will do: pilots
## learn the real ones in flight.

## Required.
@export var hull: SortieHull
@export var family: SortieVehicleFamily
## At most 32. Weapon i answers to bit i of Controls.fire and of ShipStates.weapons_ready.
@export var weapons: Array[SortieWeapon] = []
## The damage that destroys it, in the unit of Missile.damage; 1e-6 to 1e12. Default 100, but
## escorts go after a missile only if it has this set.
@export var hit_points := 100.0
## Default: it knows where every ship is.
@export var senses: SortieSenses
## "fighter", "scout", "bomber" or a name of the host's own, for Targeting.classes. Only armed
## fighters count towards the odds of a fight. Default "fighter", or "surface" for that family.
@export var ship_class := ""
## Default: its family's top speed, or else what it has been seen to do.
@export var performance: SortiePerformance
## For an aircraft. Default: it has none of them.
@export var systems: SortieSystems


func _fields() -> Array[_SheetField]:
	return [
		_SheetField.required(&"hull", [1]),
		_SheetField.choice(&"family", [2], SortieThrusters),
		_SheetField.choice(&"family", [3], SortiePlanar),
		_SheetField.choice(&"family", [4], SortieFixedWing),
		_SheetField.choice(&"family", [5], SortieRotorcraft),
		_SheetField.choice(&"family", [7], SortieSurfaceFamily),
		_SheetField.choice(&"family", [8], SortieObstacleFamily),
		_SheetField.choice(&"family", [9], SortieMissileFamily),
		_SheetField.plain(&"weapons", [10]),
		_SheetField.number(&"hit_points", [11], 1e-06, 1000000000000.0, "", 100.0),
		_SheetField.plain(&"senses", [12]),
		_SheetField.plain(&"ship_class", [13]),
		_SheetField.plain(&"performance", [14]),
		_SheetField.plain(&"systems", [15]),
	]
