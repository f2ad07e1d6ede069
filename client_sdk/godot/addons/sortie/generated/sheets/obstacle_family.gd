# Generated from proto/ by ./dev generate. Do not edit.
@tool
class_name SortieObstacleFamily
extends SortieVehicleFamily
## A rock, a wreck or anything else that drifts and is only in the way. Pilots avoid it, do not fire
## through it, and attack it only when ordered to. The host moves it.


func _fields() -> Array[_SheetField]:
	return []
