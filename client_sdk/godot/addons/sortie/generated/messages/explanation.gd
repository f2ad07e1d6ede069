# Generated from proto/ by ./dev generate. Do not edit.
class_name SortieExplanation
extends RefCounted
## Why a pilot is doing what it does, as plain data to draw. Names are lower case with underscores
## and keep their meaning, though more will be added. Reasons are for people, and may be reworded.

@warning_ignore_start("shadowed_global_identifier", "shadowed_variable_base_class")

var ship_id: int = 0
## The order being carried out, if there is one.
var order_id: int = SortieProto.NONE
## Such as "hold", "go_to" or "attack". docs/pilots.md lists them all.
var state: String = ""
## Why it was entered, as a clause: "it was ordered to a point".
var state_reason: String = ""
var state_age_s: float = 0.0
## In the attack state: "search", "pursue", "reposition", "break_out", "jink", "attack_run",
## "hold_and_fire" or "circle_strafe"; or for a ship that goes where it points, "search",
## "pursue", "break_turn", "extend" or "gun_pass". An aircraft has those of
## Airmanship.maneuvers, "search", "pursue" and "climb_to_target"; "weave" and "dive" when it
## evades; and "stall" and "spin" when it recovers. docs/missions.md lists those of "strike",
## "taxi", "take_off" and "land".
var maneuver: String = ""
var maneuver_reason: String = ""
var target_id: int = SortieProto.NONE
## The candidates when it, or its squad, last chose: best first, then those ruled out.
var targets: Array[SortieTargetScore] = []
## What tactics asked for, and what avoidance made of it.
var wanted_velocity: Vector3 = Vector3.ZERO
var chosen_velocity: Vector3 = Vector3.ZERO
## Unit direction.
var wanted_facing: Vector3 = Vector3.ZERO
## Set while avoidance keeps the nose from turning to wanted_facing.
var turn_blocked: bool = false
## What lies on the wanted path.
var dangers: Array[SortieDanger] = []
## What is left of its route, its way along the taxiways, or its plan of attack. Empty when it
## flies straight.
var route: Array[Vector3] = []
## Why no weapon fires, as a clause. Empty while one does.
var hold_fire_reason: String = ""
## One for each of VehicleType.weapons.
var weapons: Array[SortieWeaponStatus] = []
## The directions that lead into something that moves.
var arcs: Array[SortieArc] = []
## To those arcs: "none", "ordinary", "drastic", "slow_down" or "evade_missile". An aircraft has
## "none", "pull_up", "give_way", "evade_missile", "outrun_missile", "beam_missile", "slow_down"
## and "nose_down".
var response: String = ""
## For a planar ship, the unit normal of its plane. Its arcs are flat; others' are cones.
var plane_normal: Vector3 = Vector3.INF
## Set for a member of a squad. Its role is "leader", "wingman", "top_cover", "rejoining" or
## "free".
var squad_id: int = SortieProto.NONE
var role: String = ""
## Why it has that target, or none, as a clause.
var target_reason: String = ""
## Where it takes its target to be, and how long ago anyone saw it there; s.
var target_position: Vector3 = Vector3.ZERO
var target_unseen_s: float = 0.0
## Set for an aircraft.
var airwork: SortieAirwork = null
## Some of what avoidance last weighed, with what it chose. Empty while the wanted way is clear.
var avoidance_options: Array[SortieWeighedOption] = []
## Likewise the manoeuvres that an aircraft in a fight last weighed by foresight.
var foresight_options: Array[SortieWeighedOption] = []
## The main figures of its data sheet, and any others that its pilot has found to differ.
var learnt: Array[SortieLearntFigure] = []
## The ship that its reasons call its leader.
var leader_id: int = SortieProto.NONE


static func read(from: SortieProto._Reader, until: int) -> SortieExplanation:
	var it := SortieExplanation.new()
	while from.at < until:
		match from.take_varint():
			8:
				it.ship_id = from.take_varint()
			16:
				it.order_id = from.take_varint()
			26:
				it.state = from.take_string()
			34:
				it.state_reason = from.take_string()
			45:
				it.state_age_s = from.take_float()
			50:
				it.maneuver = from.take_string()
			58:
				it.maneuver_reason = from.take_string()
			64:
				it.target_id = from.take_varint()
			74:
				it.targets.append(SortieTargetScore.read(from, from.enter()))
			82:
				it.wanted_velocity = from.take_vec3()
			90:
				it.chosen_velocity = from.take_vec3()
			98:
				it.wanted_facing = from.take_vec3()
			104:
				it.turn_blocked = from.take_bool()
			114:
				it.dangers.append(SortieDanger.read(from, from.enter()))
			122:
				it.route.append(from.take_vec3())
			130:
				it.hold_fire_reason = from.take_string()
			138:
				it.weapons.append(SortieWeaponStatus.read(from, from.enter()))
			146:
				it.arcs.append(SortieArc.read(from, from.enter()))
			154:
				it.response = from.take_string()
			162:
				it.plane_normal = from.take_vec3()
			168:
				it.squad_id = from.take_varint()
			178:
				it.role = from.take_string()
			186:
				it.target_reason = from.take_string()
			194:
				it.target_position = from.take_vec3()
			205:
				it.target_unseen_s = from.take_float()
			210:
				it.airwork = SortieAirwork.read(from, from.enter())
			218:
				it.avoidance_options.append(SortieWeighedOption.read(from, from.enter()))
			226:
				it.foresight_options.append(SortieWeighedOption.read(from, from.enter()))
			234:
				it.learnt.append(SortieLearntFigure.read(from, from.enter()))
			240:
				it.leader_id = from.take_varint()
			var tag:
				from.skip(tag)
	return it
