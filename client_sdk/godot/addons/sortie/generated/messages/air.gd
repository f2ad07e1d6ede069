# Generated from proto/ by ./dev generate. Do not edit.
class_name SortieAir
extends RefCounted
## The air that aircraft fly in. A world starts with still air, and with its origin at sea level.

@warning_ignore_start("shadowed_global_identifier", "shadowed_variable_base_class")

## The velocity of the air, per second. ShipStates.local_winds adds to it.
var wind: Vector3 = Vector3.ZERO
## How far the world's first origin is above sea level; m, within 100,000.
var origin_altitude_m: float = 0.0
## Whether the air is as dense everywhere as at sea level. Default: it thins with altitude, as
## the standard atmosphere does.
var uniform_density: bool = false


func to_bytes() -> PackedByteArray:
	var out := SortieProto._Writer.new()
	out.put_vec3(1, wind)
	if origin_altitude_m != 0.0:
		out.put_float(2, origin_altitude_m)
	if uniform_density:
		out.put_bool(3, uniform_density)
	return out.bytes
