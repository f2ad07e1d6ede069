# Generated from proto/ by ./dev generate. Do not edit.
class_name SortieWeaponStatus
extends RefCounted

@warning_ignore_start("shadowed_global_identifier", "shadowed_variable_base_class")

var target_id: int = SortieProto.NONE
## As a clause. Empty while it fires.
var hold_reason: String = ""


static func read(from: SortieProto._Reader, until: int) -> SortieWeaponStatus:
	var it := SortieWeaponStatus.new()
	while from.at < until:
		match from.take_varint():
			8:
				it.target_id = from.take_varint()
			18:
				it.hold_reason = from.take_string()
			var tag:
				from.skip(tag)
	return it
