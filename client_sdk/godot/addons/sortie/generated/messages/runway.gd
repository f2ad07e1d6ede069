# Generated from proto/ by ./dev generate. Do not edit.
class_name SortieRunway
extends RefCounted
## Aircraft take off from [code]start[/code] towards [code]end[/code], and land the same way.

@warning_ignore_start("shadowed_global_identifier", "shadowed_variable_base_class")

## Such as "09". Required, and different from the airfield's other runways.
var name: String = ""
## On the centre line, at least 50 m apart. Both are required.
var start: Vector3 = Vector3.ZERO
var end: Vector3 = Vector3.ZERO
## m, 5 to 1,000. Default 45.
var width_m: float = NAN
## Its name for use the other way, such as "27". Default: it is used one way only.
var reverse_name: String = ""
## Whether the circuit is flown to the right of the way from [code]start[/code] to
## [code]end[/code]. It stays over that ground when the runway is used the other way. Default:
## to the left.
var right_hand_circuit: bool = false


func to_bytes() -> PackedByteArray:
	var out := SortieProto._Writer.new()
	if not name.is_empty():
		out.put_string(1, name)
	out.put_vec3(2, start)
	out.put_vec3(3, end)
	if not is_nan(width_m):
		out.put_float(4, width_m)
	if not reverse_name.is_empty():
		out.put_string(5, reverse_name)
	if right_hand_circuit:
		out.put_bool(6, right_hand_circuit)
	return out.bytes
