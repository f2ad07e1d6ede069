# Generated from proto/ by ./dev generate. Do not edit.
class_name SortieRadio
extends RefCounted
## Something said on the radio, for a game to voice. Event.ship_id is the speaker, or with
## [code]from_airfield[/code] the ship that is spoken to. Ships with Senses.no_radio say and hear
## nothing.

@warning_ignore_start("shadowed_global_identifier", "shadowed_variable_base_class")

var call: SortieProto.RadioCall = SortieProto.RadioCall.UNSPECIFIED
var from_airfield: bool = false
## The one ship that it is meant for. Not set for an airfield, or for the whole squad.
var to_ship_id: int = SortieProto.NONE
var airfield: String = ""
var runway: String = ""
## The enemy that it is about, and where the speaker takes that to be.
var target_id: int = SortieProto.NONE
var target_position: Vector3 = Vector3.ZERO


static func read(from: SortieProto._Reader, until: int) -> SortieRadio:
	var it := SortieRadio.new()
	while from.at < until:
		match from.take_varint():
			8:
				it.call = from.take_varint() as SortieProto.RadioCall
			16:
				it.from_airfield = from.take_bool()
			24:
				it.to_ship_id = from.take_varint()
			34:
				it.airfield = from.take_string()
			42:
				it.runway = from.take_string()
			48:
				it.target_id = from.take_varint()
			58:
				it.target_position = from.take_vec3()
			var tag:
				from.skip(tag)
	return it
