# Generated from proto/ by ./dev generate. Do not edit.
@tool
class_name SortieSystems
extends SortieSheet
## What the pilot of an aircraft works besides the stick and the throttle, through Controls.

@export var retractable_gear := false
@export var flaps := false
@export var tail_wheel_lock := false
## One for each main wheel. Without them it needs a long runway, and room to turn.
@export var wheel_brakes := false
@export var air_brakes := false
## The altitude above which the supercharger is put in high gear; m, 0 to 100,000. Default: it has
## none to work.
var supercharger_above_m: Variant = null
@export var propeller_governor := false
@export var navigation_lights := false
@export var landing_lights := false
@export var cockpit_lights := false
@export var canopy := false
## Whether the pilot may abandon it, with a BailOut event.
@export var bail_out := false
## Controls.boost lights it, and a throttle of 1 without that is full dry power. The pilot spares it
## outside combat.
@export var afterburner := false


func _fields() -> Array[_SheetField]:
	return [
		_SheetField.plain(&"retractable_gear", [1]),
		_SheetField.plain(&"flaps", [2]),
		_SheetField.plain(&"tail_wheel_lock", [3]),
		_SheetField.plain(&"wheel_brakes", [4]),
		_SheetField.plain(&"air_brakes", [5]),
		_SheetField.optional_number(&"supercharger_above_m", [6], 0.0, 100000.0, "m", 0.0),
		_SheetField.plain(&"propeller_governor", [7]),
		_SheetField.plain(&"navigation_lights", [8]),
		_SheetField.plain(&"landing_lights", [9]),
		_SheetField.plain(&"cockpit_lights", [10]),
		_SheetField.plain(&"canopy", [11]),
		_SheetField.plain(&"bail_out", [12]),
		_SheetField.plain(&"afterburner", [13]),
	]
