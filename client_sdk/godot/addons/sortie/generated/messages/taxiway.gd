# Generated from proto/ by ./dev generate. Do not edit.
class_name SortieTaxiway
extends RefCounted
## Used both ways, but by one way's traffic at a time.

@warning_ignore_start("shadowed_global_identifier", "shadowed_variable_base_class")

## Its centre line: 2 or more.
var points: Array[Vector3] = []


func to_bytes() -> PackedByteArray:
	var out := SortieProto._Writer.new()
	for each in points:
		out.put_vec3(1, each)
	return out.bytes
