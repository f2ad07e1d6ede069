# Generated from proto/ by ./dev generate. Do not edit.
class_name SortieScoreTerm
extends RefCounted

@warning_ignore_start("shadowed_global_identifier", "shadowed_variable_base_class")

## "intercept", "speed", "climb", "height", "company", "class", "damage", "crowding",
## "attacker", "hidden", "loyalty" or "ordered".
var name: String = ""
var points: float = 0.0


static func read(from: SortieProto._Reader, until: int) -> SortieScoreTerm:
	var it := SortieScoreTerm.new()
	while from.at < until:
		match from.take_varint():
			10:
				it.name = from.take_string()
			21:
				it.points = from.take_float()
			var tag:
				from.skip(tag)
	return it
