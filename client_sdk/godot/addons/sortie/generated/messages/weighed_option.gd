# Generated from proto/ by ./dev generate. Do not edit.
class_name SortieWeighedOption
extends RefCounted
## One thing that a pilot might have done.

@warning_ignore_start("shadowed_global_identifier", "shadowed_variable_base_class")

## For people, such as "as wanted" or "12 m/s, 40° off".
var name: String = ""
var chosen: bool = false
## The sum of the terms. Less is better.
var cost: float = 0.0
var terms: Array[SortieCostTerm] = []
## Set where the option is a velocity to fly.
var velocity: Vector3 = Vector3.INF


static func read(from: SortieProto._Reader, until: int) -> SortieWeighedOption:
	var it := SortieWeighedOption.new()
	while from.at < until:
		match from.take_varint():
			10:
				it.name = from.take_string()
			16:
				it.chosen = from.take_bool()
			29:
				it.cost = from.take_float()
			34:
				it.terms.append(SortieCostTerm.read(from, from.enter()))
			42:
				it.velocity = from.take_vec3()
			var tag:
				from.skip(tag)
	return it
