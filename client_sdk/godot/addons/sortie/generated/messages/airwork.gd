# Generated from proto/ by ./dev generate. Do not edit.
class_name SortieAirwork
extends RefCounted
## How an aircraft is flying, and what its pilot has learnt of it. Speeds are true airspeeds at the
## present altitude.

@warning_ignore_start("shadowed_global_identifier", "shadowed_variable_base_class")

var airspeed_mps: float = 0.0
var alpha_deg: float = 0.0
## The lift that it has, that it is asking for, and the most that it could have now.
var load_g: float = 0.0
var wanted_load_g: float = 0.0
var available_load_g: float = 0.0
var stall_speed_mps: float = 0.0
## For the fastest turn that it can keep up, and for the fastest climb.
var best_turn_speed_mps: float = 0.0
var best_climb_speed_mps: float = 0.0


static func read(from: SortieProto._Reader, until: int) -> SortieAirwork:
	var it := SortieAirwork.new()
	while from.at < until:
		match from.take_varint():
			13:
				it.airspeed_mps = from.take_float()
			21:
				it.alpha_deg = from.take_float()
			29:
				it.load_g = from.take_float()
			37:
				it.wanted_load_g = from.take_float()
			45:
				it.available_load_g = from.take_float()
			53:
				it.stall_speed_mps = from.take_float()
			61:
				it.best_turn_speed_mps = from.take_float()
			69:
				it.best_climb_speed_mps = from.take_float()
			var tag:
				from.skip(tag)
	return it
