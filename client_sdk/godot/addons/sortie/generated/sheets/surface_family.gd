# Generated from proto/ by ./dev generate. Do not edit.
@tool
class_name SortieSurfaceFamily
extends SortieVehicleFamily
## A vehicle, a gun, a boat or a building. The host moves it and works its weapons. Aircraft attack
## it only under Attack, Strike and Support.


func _fields() -> Array[_SheetField]:
	return []
