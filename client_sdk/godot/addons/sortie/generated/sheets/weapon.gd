# Generated from proto/ by ./dev generate. Do not edit.
@tool
class_name SortieWeapon
extends SortieSheet

## Where its rounds leave the ship. Default: the centre.
@export var muzzle: SortieOffset
@export var kind: SortieWeaponKind
## Where it points, in degrees from the nose: to the right, -180 to 180, and then up, -90 to 90. A
## broadside has a yaw of 90 or -90. Default 0.
@export var yaw_deg := 0.0
@export var pitch_deg := 0.0
## Default: it is fixed, and the pilot aims it with the whole ship.
@export var turret: SortieTurret


func _fields() -> Array[_SheetField]:
	return [
		_SheetField.plain(&"muzzle", [1]),
		_SheetField.choice(&"kind", [2], SortieGun),
		_SheetField.choice(&"kind", [3], SortieBeam),
		_SheetField.choice(&"kind", [4], SortieLauncher),
		_SheetField.choice(&"kind", [5], SortieCountermeasure),
		_SheetField.choice(&"kind", [6], SortieRockets),
		_SheetField.choice(&"kind", [7], SortieBombs),
		_SheetField.number(&"yaw_deg", [10], -180.0, 180.0, "°", 0.0),
		_SheetField.number(&"pitch_deg", [11], -90.0, 90.0, "°", 0.0),
		_SheetField.plain(&"turret", [12]),
	]
