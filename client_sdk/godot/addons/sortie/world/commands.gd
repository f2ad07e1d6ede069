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
var _reply: SortieProto.ReplyPb
var _has_aircraft := false
var _fallback: SortieProto.FallbackPb
var _source := SortiePilot.Source.NONE
# By the reply's rows; null for a row that is not for any ship as it is now.
var _pilots: Array[SortiePilot] = []
var _controls: Array[SortieControls] = []
var _matched_ids := PackedInt64Array()
var _matched_revision := -1
var _matched_all := false
var _applied: Dictionary[int, SortieControls] = {}


func _init(stale_after_s: float) -> void:
	_stale_after_s = stale_after_s


func take(reply: SortieProto.ReplyPb, tick_time_s: float) -> void:
	if reply.commands == null:
		reply.commands = SortieProto.ControlsPb.new()
	_reply = reply
	answered_at_s = tick_time_s
	_has_aircraft = _has_aircraft or SortieControls.has_aircraft(reply.commands)
	SortieControls.pad(reply.commands, reply.commands.ship_ids.size(), _has_aircraft)
	_fallback = null
	if reply.commands.ship_ids != _matched_ids or not _matched_all:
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
	if _source != SortiePilot.Source.PILOT:
		_set_source(SortiePilot.Source.PILOT)
	if not _has_aircraft:
		SortieControls.take_rows(_reply.commands, _controls)
		return
	for row in _controls.size():
		if _controls[row] != null:
			_controls[row].take_row(_reply.commands, row)


func report_applied(ship_id: int, controls: SortieControls) -> void:
	_applied[ship_id] = controls


## What drove the last step where that was not the commands, or null.
func applied(ships: Dictionary[int, SortieShip]) -> SortieProto.ControlsPb:
	if _applied.is_empty():
		return null
	var columns := SortieProto.ControlsPb.new()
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
	return (
		_reply.aims.target_ids[row] if row >= 0 and _reply.aims.tracking[row] else SortieProto.NONE
	)


func _aim_row(pilot: SortiePilot, weapon: int) -> int:
	if _reply == null or _reply.aims == null or _reply.tick < pilot._first_tick:
		return -1
	var aims := _reply.aims
	var row := aims.ship_ids.find(pilot.id)
	while row >= 0 and aims.weapons[row] != weapon:
		row = aims.ship_ids.find(pilot.id, row + 1)
	return row


func _match_rows(ships: Dictionary[int, SortieShip], revision: int) -> void:
	var ids := _reply.commands.ship_ids
	var tick := _reply.tick
	for row in _matched_ids.size():
		if _controls[row] != null and _matched_ids[row] not in ids and ships.has(_matched_ids[row]):
			_drop_row_of(ships[_matched_ids[row]] as SortiePilot)
	_matched_ids = ids
	_matched_revision = revision
	_matched_all = true
	_source = SortiePilot.Source.NONE
	_pilots.clear()
	_controls.clear()
	for id in ids:
		var pilot := ships.get(id) as SortiePilot
		if pilot and tick >= pilot._first_tick:
			_pilots.append(pilot)
			_controls.append(pilot.controls)
		else:
			_pilots.append(null)
			_controls.append(null)
			_matched_all = false


# A player's controls are not the server's to centre.
static func _drop_row_of(pilot: SortiePilot) -> void:
	if pilot != null and pilot.source != SortiePilot.Source.NONE:
		pilot._forget_commands()


func _set_source(source: SortiePilot.Source) -> void:
	_source = source
	for pilot in _pilots:
		if pilot != null:
			if pilot.source == SortiePilot.Source.FALLBACK:
				pilot.controls.clear()
			pilot.source = source


func _fall_back(for_s: float) -> void:
	if _fallback == null:
		_read_fallback()
	if _source != SortiePilot.Source.FALLBACK:
		_set_source(SortiePilot.Source.FALLBACK)
	for row in _pilots.size():
		if _pilots[row] != null:
			var is_recovering := for_s < _fallback.recover_s[row]
			_controls[row].take_row(_fallback.recover if is_recovering else _fallback.rest, row)
			_applied[_pilots[row].id] = _controls[row]


func _read_fallback() -> void:
	var bytes := _reply.fallback
	_fallback = SortieProto.FallbackPb.read(SortieProto._Reader.new(bytes), bytes.size())
	_fallback.recover_s.resize(_pilots.size())
	if _fallback.recover == null:
		_fallback.recover = SortieProto.ControlsPb.new()
	if _fallback.rest == null:
		_fallback.rest = SortieProto.ControlsPb.new()
	SortieControls.pad(_fallback.recover, _pilots.size(), true)
	SortieControls.pad(_fallback.rest, _pilots.size(), true)
