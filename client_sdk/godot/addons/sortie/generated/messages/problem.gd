# Generated from proto/ by ./dev generate. Do not edit.
class_name SortieProblem
extends RefCounted
## Something that the host sent was left out, or looks wrong. The rest of the world flies on. A
## fault that lasts for many ticks is reported when it begins.

@warning_ignore_start("shadowed_global_identifier", "shadowed_variable_base_class")

var code: SortieProto.ProblemCode = SortieProto.ProblemCode.UNSPECIFIED
## The Tick.number at which it was found.
var tick: int = 0
var ship_id: int = SortieProto.NONE
## The field or control at fault, such as "orientations" or "yaw".
var field: String = ""
## What was wrong, where, and what to do. The wording may change.
var message: String = ""


static func read(from: SortieProto._Reader, until: int) -> SortieProblem:
	var it := SortieProblem.new()
	while from.at < until:
		match from.take_varint():
			8:
				it.code = from.take_varint() as SortieProto.ProblemCode
			16:
				it.tick = from.take_varint()
			24:
				it.ship_id = from.take_varint()
			34:
				it.field = from.take_string()
			42:
				it.message = from.take_string()
			var tag:
				from.skip(tag)
	return it
