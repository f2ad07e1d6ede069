# Generated from proto/ by ./dev generate. Do not edit.
@tool
class_name SortieSenses
extends SortieSheet
## How a ship finds enemies. Allies, neutral ships and obstacles are always known.

## m, 0 to 1e9. 0 leaves everything to the radio and to SetVisibility. Default: any distance.
@export var range_m := 1000000000.0
## Whether the level and obstacles hide a ship. Default false.
@export var needs_clear_line := false
## Eyes need a clear line too, and depend on light, cloud and the pilot's awareness. range_m is then
## an ace's by day. Default false.
@export var eyes := false
## The share of their range that eyes have in the dark, 0 to 1. Default 0.1.
@export var night_share := 0.1
## At most 32.
@export var blind_zones: Array[SortieBlindZone] = []
## How much a blind zone shrinks all round when the pilot moves its head; degrees, 0 to 180. Default
## 15.
@export var head_movement_deg := 15.0
## Whether it neither tells its team what it sees, nor hears. Default false.
@export var no_radio := false


func _fields() -> Array[_SheetField]:
	return [
		_SheetField.number(&"range_m", [1], 0.0, 1000000000.0, "m", 1000000000.0),
		_SheetField.plain(&"needs_clear_line", [2]),
		_SheetField.plain(&"eyes", [3]),
		_SheetField.number(&"night_share", [4], 0.0, 1.0, "", 0.1),
		_SheetField.plain(&"blind_zones", [5]),
		_SheetField.number(&"head_movement_deg", [6], 0.0, 180.0, "°", 15.0),
		_SheetField.plain(&"no_radio", [7]),
	]
