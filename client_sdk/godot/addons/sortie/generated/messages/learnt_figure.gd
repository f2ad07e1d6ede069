# Generated from proto/ by ./dev generate. Do not edit.
class_name SortieLearntFigure
extends RefCounted

@warning_ignore_start("shadowed_global_identifier", "shadowed_variable_base_class")

## Its path in the sheet, such as "thrusters.throttle.accel_mps2". The values are in that unit.
var field: String = ""
var declared: float = 0.0
var learnt: float = 0.0


static func read(from: SortieProto._Reader, until: int) -> SortieLearntFigure:
	var it := SortieLearntFigure.new()
	while from.at < until:
		match from.take_varint():
			10:
				it.field = from.take_string()
			21:
				it.declared = from.take_float()
			29:
				it.learnt = from.take_float()
			var tag:
				from.skip(tag)
	return it
