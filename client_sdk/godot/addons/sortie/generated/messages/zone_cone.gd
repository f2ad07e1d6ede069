# Generated from proto/ by ./dev generate. Do not edit.
class_name SortieZoneCone
extends RefCounted
## From [code]position[/code], along the zone's forward direction. Only for a searchlight.

@warning_ignore_start("shadowed_global_identifier", "shadowed_variable_base_class")

var length: float = 0.0
## Above 0, and up to 90.
var half_angle_deg: float = 0.0


func to_bytes() -> PackedByteArray:
	var out := SortieProto._Writer.new()
	if length != 0.0:
		out.put_double(1, length)
	if half_angle_deg != 0.0:
		out.put_float(2, half_angle_deg)
	return out.bytes
