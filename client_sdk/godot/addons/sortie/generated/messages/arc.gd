# Generated from proto/ by ./dev generate. Do not edit.
class_name SortieArc
extends RefCounted
## Flying within half_angle_deg of the direction, at the wanted speed, would come too near.

@warning_ignore_start("shadowed_global_identifier", "shadowed_variable_base_class")

## "ship", "obstacle" or "missile".
var kind: String = ""
var ship_id: int = 0
## Unit.
var direction: Vector3 = Vector3.ZERO
var half_angle_deg: float = 0.0
## Whether this is a danger that the pilot is responding to, and not only watching.
var triggered: bool = false


static func read(from: SortieProto._Reader, until: int) -> SortieArc:
	var it := SortieArc.new()
	while from.at < until:
		match from.take_varint():
			10:
				it.kind = from.take_string()
			16:
				it.ship_id = from.take_varint()
			26:
				it.direction = from.take_vec3()
			37:
				it.half_angle_deg = from.take_float()
			40:
				it.triggered = from.take_bool()
			var tag:
				from.skip(tag)
	return it
