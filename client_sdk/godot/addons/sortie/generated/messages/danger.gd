# Generated from proto/ by ./dev generate. Do not edit.
class_name SortieDanger
extends RefCounted

@warning_ignore_start("shadowed_global_identifier", "shadowed_variable_base_class")

## "level", "ship", "obstacle" or "missile".
var kind: String = ""
var ship_id: int = SortieProto.NONE
## Where the danger is when the wanted path comes nearest to it.
var position: Vector3 = Vector3.ZERO
## The room left between it and the hull then, m. Negative means a collision.
var gap_m: float = 0.0
## How soon that is, s.
var in_s: float = 0.0
## 0 for a danger that is only watched, up to 1 for a collision.
var severity: float = 0.0


static func read(from: SortieProto._Reader, until: int) -> SortieDanger:
	var it := SortieDanger.new()
	while from.at < until:
		match from.take_varint():
			10:
				it.kind = from.take_string()
			16:
				it.ship_id = from.take_varint()
			26:
				it.position = from.take_vec3()
			37:
				it.gap_m = from.take_float()
			45:
				it.in_s = from.take_float()
			53:
				it.severity = from.take_float()
			var tag:
				from.skip(tag)
	return it
