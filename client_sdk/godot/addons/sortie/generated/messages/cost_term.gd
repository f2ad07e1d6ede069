# Generated from proto/ by ./dev generate. Do not edit.
class_name SortieCostTerm
extends RefCounted

@warning_ignore_start("shadowed_global_identifier", "shadowed_variable_base_class")

## docs/replay.md lists them.
var name: String = ""
## From -99 to 99.
var cost: float = 0.0


static func read(from: SortieProto._Reader, until: int) -> SortieCostTerm:
	var it := SortieCostTerm.new()
	while from.at < until:
		match from.take_varint():
			10:
				it.name = from.take_string()
			21:
				it.cost = from.take_float()
			var tag:
				from.skip(tag)
	return it
