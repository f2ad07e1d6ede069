extends RefCounted
## Hands each pilot's node its newest commands, or its fallback once those are stale.

## After a hitch, Godot runs the ticks that it has missed back to back. Their commands are not late
## until the server has had this long to answer, unless they are very old.
const _TIME_TO_ANSWER_MSEC := 100
const _LONGEST_CATCH_UP_S := 0.5

## How old the commands were that drove the last step.
var age_s := 0.0
## The time since the tick that the newest reply answered.
var answered_at_s := 0.0

var _stale_after_s: float
var _reply: SortieProto.Reply
var _has_aircraft := false
var _is_fallback_padded := false
# By the reply's rows; null for a row that is not for any ship as it is now.
var _pilots: Array[SortiePilot] = []
var _matched_ids := PackedInt64Array()
var _matched_revision := -1
var _matched_all := false
var _applied: Dictionary[int, SortieControls] = {}


func _init(stale_after_s: float) -> void:
	_stale_after_s = stale_after_s


func take(reply: SortieProto.Reply, tick_time_s: float) -> void:
	if reply.commands == null:
		reply.commands = SortieProto.Controls.new()
	_reply = reply
	answered_at_s = tick_time_s
	_has_aircraft = _has_aircraft or SortieControls.has_aircraft(reply.commands)
	SortieControls.pad(reply.commands, reply.commands.ship_ids.size())
	_is_fallback_padded = false
	if not _matched_all or reply.commands.ship_ids != _matched_ids:
		_matched_revision = -1


## [param waited_msec] is the real time for which the server has owed a reply.
func hand_out(
	ships: Dictionary[int, SortieShip], revision: int, now_s: float, waited_msec: int
) -> void:
	_applied.clear()
	if _reply == null:
		return
	if revision != _matched_revision:
		_match_rows(ships, revision)
	var limit_s := _stale_after_s
	if waited_msec < _TIME_TO_ANSWER_MSEC:
		limit_s += _LONGEST_CATCH_UP_S
	if now_s - answered_at_s > limit_s:
		_fall_back(now_s - answered_at_s - _stale_after_s)
		return
	age_s = now_s - answered_at_s
	var columns := _reply.commands
	for row in _pilots.size():
		var pilot := _pilots[row]
		if pilot != null:
			pilot.controls.take_row(columns, row)
			pilot.source = SortiePilot.Source.PILOT
			if _has_aircraft:
				pilot.controls.take_aircraft_row(columns, row)


func report_applied(ship_id: int, controls: SortieControls) -> void:
	_applied[ship_id] = controls


## What drove the last step where that was not the commands, or null.
func applied(ships: Dictionary[int, SortieShip]) -> SortieProto.Controls:
	if _applied.is_empty():
		return null
	var columns := SortieProto.Controls.new()
	for id in _applied:
		if ships.has(id):
			_applied[id].add_row(columns, id)
	return columns


func aim_of(pilot: SortiePilot, weapon: int) -> Vector2:
	var row := _aim_row(pilot, weapon)
	if row < 0:
		return Vector2.ZERO
	return Vector2(_reply.aims.yaw_deg[row], _reply.aims.pitch_deg[row]) * (PI / 180.0)


func tracked_by(pilot: SortiePilot, weapon: int) -> int:
	var row := _aim_row(pilot, weapon)
	return _reply.aims.target_ids[row] if row >= 0 and _reply.aims.tracking[row] else SortieProto.NONE


func _aim_row(pilot: SortiePilot, weapon: int) -> int:
	if _reply == null or _reply.aims == null or _reply.tick < pilot._first_tick:
		return -1
	var aims := _reply.aims
	var row := aims.ship_ids.find(pilot.id)
	while row >= 0 and aims.weapons[row] != weapon:
		row = aims.ship_ids.find(pilot.id, row + 1)
	return row


func _match_rows(ships: Dictionary[int, SortieShip], revision: int) -> void:
	_matched_ids = _reply.commands.ship_ids
	_matched_revision = revision
	_matched_all = true
	for id in ships:
		var pilot := ships[id] as SortiePilot
		if pilot != null and pilot.source != SortiePilot.Source.NONE and id not in _matched_ids:
			pilot._forget_commands()
	_pilots.clear()
	for id in _matched_ids:
		var pilot := ships.get(id) as SortiePilot
		var is_current := pilot != null and _reply.tick >= pilot._first_tick
		_pilots.append(pilot if is_current else null)
		_matched_all = _matched_all and is_current


func _fall_back(for_s: float) -> void:
	if not _is_fallback_padded:
		_pad_fallback()
	var fallback := _reply.fallback
	for row in _pilots.size():
		var pilot := _pilots[row]
		if pilot != null:
			var columns := fallback.recover if for_s < fallback.recover_s[row] else fallback.rest
			pilot.controls.take_row(columns, row)
			pilot.controls.take_aircraft_row(columns, row)
			pilot.source = SortiePilot.Source.FALLBACK
			_applied[pilot.id] = pilot.controls


func _pad_fallback() -> void:
	_is_fallback_padded = true
	if _reply.fallback == null:
		_reply.fallback = SortieProto.Fallback.new()
	var fallback := _reply.fallback
	fallback.recover_s.resize(_pilots.size())
	for part: StringName in [&"recover", &"rest"]:
		if fallback.get(part) == null:
			fallback.set(part, SortieProto.Controls.new())
		var columns: SortieProto.Controls = fallback.get(part)
		_has_aircraft = _has_aircraft or SortieControls.has_aircraft(columns)
		SortieControls.pad(columns, _pilots.size())
