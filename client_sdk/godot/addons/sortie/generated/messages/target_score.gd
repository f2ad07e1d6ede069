# Generated from proto/ by ./dev generate. Do not edit.
class_name SortieTargetScore
extends RefCounted

@warning_ignore_start("shadowed_global_identifier", "shadowed_variable_base_class")

var ship_id: int = 0
## The sum of the terms.
var points: float = 0.0
var terms: Array[SortieScoreTerm] = []
## The filter that ruled it out. It then has no terms. "orders_forbid",
## "not_the_ordered_target", "unarmed", "too_far", "out_of_bounds", "above_ceiling",
## "outclimbs", "too_long", "gets_home", "outnumbered", "enough_chasers" or "on_the_ground".
var ruled_out_by: String = ""
## The sum of its comparisons with every other candidate, by which the list is sorted.
var total: float = 0.0


static func read(from: SortieProto._Reader, until: int) -> SortieTargetScore:
	var it := SortieTargetScore.new()
	while from.at < until:
		match from.take_varint():
			8:
				it.ship_id = from.take_varint()
			21:
				it.points = from.take_float()
			26:
				it.terms.append(SortieScoreTerm.read(from, from.enter()))
			34:
				it.ruled_out_by = from.take_string()
			45:
				it.total = from.take_float()
			var tag:
				from.skip(tag)
	return it
