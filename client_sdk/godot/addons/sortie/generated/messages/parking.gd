# Generated from proto/ by ./dev generate. Do not edit.
class_name SortieParking
extends RefCounted

@warning_ignore_start("shadowed_global_identifier", "shadowed_variable_base_class")

## Different from the airfield's others. Default: its place in the list, counted from "1".
var name: String = ""
## Required.
var position: Vector3 = Vector3.ZERO


func to_bytes() -> PackedByteArray:
	var out := SortieProto._Writer.new()
	if not name.is_empty():
		out.put_string(1, name)
	out.put_vec3(2, position)
	return out.bytes
