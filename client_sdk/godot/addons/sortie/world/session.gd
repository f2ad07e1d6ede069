extends RefCounted
## One world's ticks: what is sent, in which order, and what becomes of the replies.

signal troubled(problem: SortieProblem, node: Node)
signal memories_refreshed

const _Connection := preload("../link/connection.gd")
const _Drive := preload("../ships/drive.gd")
const _Ledger := preload("../link/ledger.gd")
const _Level := preload("../level/level.gd")
const _News := preload("news.gd")
const _Omitted := SortieProto.OmissionKind
const _Roster := preload("roster.gd")
const _StateColumns := preload("state_columns.gd")
const _TileDesk := preload("tile_desk.gd")

## More would only give a stalled server more to catch up on.
const _MOST_UNANSWERED_TICKS := 16
const _LONGEST_LOCKSTEP_WAIT_MSEC := 10_000
const _LOCKSTEP_POLL_USEC := 50

var connection: _Connection
var ledger := _Ledger.new()
var level: _Level
var roster: _Roster
var tiles := _TileDesk.new()
var time_s := 0.0
var thinking_share := 1.0
var explains_all := false:
	set(value):
		explains_all = value
		roster.revision += 1
## The pilots whose reasons are asked for.
var explained: Array[SortiePilot] = []
var is_closed := false

var _columns := _StateColumns.new()
var _pilots: Array[SortiePilot] = []
var _drives: Array[_Drive] = []
var _explain_ids := PackedInt64Array()
var _listed_revision := -1
var _unanswered: Array[_SentTick] = []
var _wants_memories := false
# The tick that asked for them, or 0.
var _memories_tick := 0


func _init(address: String, open: SortieProto.OpenPb, unit_m: float, is_flat: bool) -> void:
	connection = _Connection.new(address, open)
	level = _Level.new(ledger, unit_m, is_flat)
	roster = _Roster.new(ledger, level, unit_m, is_flat, open.fallback_after_s)
	connection.began.connect(_begin_stream)
	connection.broke.connect(_end_stream)
	connection.failed.connect(_end_stream)


## Takes in what the server has said. The game's handlers run here.
func receive() -> void:
	for reply in connection.poll():
		if not is_closed:
			_take(reply)
	if not is_closed:
		connection.search()


func tick(delta: float, is_lockstep: bool) -> void:
	time_s += delta
	level.update()
	_prepare(delta)
	if is_lockstep:
		_exchange_in_lockstep()
	elif not _send():
		roster.reports.take()
	if not is_closed:
		_fly(delta)
	# Last, since the server that it wakes may take the core and its caches.
	if connection.stream != null:
		connection.stream.flush()


func refresh_memories() -> void:
	_wants_memories = true
	_memories_tick = 0


func shift_origin(origin: Vector3) -> void:
	ledger.shift_origin(origin)
	level.shift_origin(origin)
	roster.reports.shift_origin(origin)
	for ship: SortieShip in roster.ships.values():
		ship._body.position -= origin


func close() -> void:
	is_closed = true
	connection.close()
	ledger.close()
	roster.close()
	level.close()


func _prepare(delta: float) -> void:
	roster.flush()
	_list_ships()
	_columns.read(delta)


func _list_ships() -> void:
	if _listed_revision == roster.revision:
		return
	_listed_revision = roster.revision
	var ships: Array[SortieShip] = roster.ships.values()
	_columns.set_ships(ships)
	_pilots.clear()
	_drives.clear()
	explained.clear()
	_explain_ids.clear()
	for ship in ships:
		var pilot := ship as SortiePilot
		if pilot == null:
			continue
		_pilots.append(pilot)
		if pilot.moves_body and pilot._has_drive:
			_drives.append(pilot._body)
		var is_asked := explains_all or pilot.explains or pilot.shows_reasons
		if is_asked and pilot.flown_by == SortiePilot.FlownBy.PILOT:
			explained.append(pilot)
			_explain_ids.append(pilot.id)
		else:
			pilot.explanation = null


# Returns whether the tick has gone. If not, its changes go with a later one.
func _send() -> bool:
	var stream := connection.stream
	if stream == null:
		return false
	stream.send(ledger.take_frames())
	if stream.has_backlog() or stream.unanswered_ticks >= _MOST_UNANSWERED_TICKS:
		return false
	var message := roster.reports.take()
	message.number = ledger.next_tick
	message.time_s = time_s
	message.changes = ledger.take_changes()
	message.changes.append_array(tiles.take_filled())
	message.states = _columns.states
	message.command_age_s = roster.commands.age_s
	message.applied = roster.commands.applied(roster.ships)
	message.explain_ids = _explain_ids
	message.steering = roster.desk.take_rows()
	if _wants_memories and _memories_tick == 0:
		_memories_tick = message.number
		for pilot in _pilots:
			if pilot.flown_by == SortiePilot.FlownBy.PILOT:
				message.memory_ids.append(pilot.id)
	stream.add_tick(message)
	_unanswered.append(_SentTick.new(message.number, time_s, ledger.epoch))
	ledger.next_tick += 1
	return true


func _exchange_in_lockstep() -> void:
	var until_msec := Time.get_ticks_msec() + _LONGEST_LOCKSTEP_WAIT_MSEC
	while not is_closed and not connection.has_failed and Time.get_ticks_msec() < until_msec:
		if _unanswered.is_empty() or _unanswered[-1].time_s < time_s:
			# A handler may have changed the ships since they were read.
			if _listed_revision != roster.revision:
				_prepare(0.0)
			_send()
		var answered_before := ledger.answered_tick
		receive()
		if ledger.answered_tick > answered_before and roster.commands.answered_at_s == time_s:
			return
		OS.delay_usec(_LOCKSTEP_POLL_USEC)


func _fly(delta: float) -> void:
	_list_ships()
	var waited_msec := 1 << 30
	if connection.stream != null and not _unanswered.is_empty():
		waited_msec = Time.get_ticks_msec() - _unanswered[0].sent_at_msec
	roster.commands.hand_out(roster.ships, roster.revision, time_s, waited_msec)
	if delta > 0.0:
		for drive in _drives:
			drive.step(delta)


func _take(reply: SortieProto.ReplyPb) -> void:
	var answered: _SentTick = null
	while not _unanswered.is_empty() and _unanswered[0].number <= reply.tick:
		answered = _unanswered.pop_front()
	if answered == null:
		return
	thinking_share = 1.0 if is_nan(reply.thinking_share) else reply.thinking_share
	roster.commands.take(reply, answered.time_s)
	tiles.take(reply)
	for memory in reply.memories:
		var pilot := roster.find(memory.ship_id) as SortiePilot
		roster.memories.take(pilot, memory.data, reply.tick, answered.epoch)
	for why in reply.explanations:
		var pilot := roster.find(why.ship_id) as SortiePilot
		if pilot != null and reply.tick >= pilot._first_tick and pilot.id in _explain_ids:
			pilot.explanation = why
	for problem in reply.problems:
		troubled.emit(problem, roster.find(problem.ship_id))
	for omission in reply.omissions:
		_omit(omission)
	ledger.answered_tick = reply.tick
	for event in reply.events:
		_News.announce(event, roster)
	if _memories_tick > 0 and reply.tick >= _memories_tick:
		_wants_memories = false
		_memories_tick = 0
		memories_refreshed.emit()


func _omit(omission: SortieProto.OmissionPb) -> void:
	match omission.kind:
		_Omitted.SHIP:
			var ship := roster.find(omission.id)
			if ship != null and ship._spawn_tick <= omission.tick:
				roster.drop(ship)
		_Omitted.PIECE:
			level.pieces.omit(omission.name, omission.tick)
		_Omitted.SHAPE:
			ledger.omit(_Ledger._Section.SHAPES, omission.name, omission.tick)
		_Omitted.VEHICLE, _Omitted.DOCTRINE:
			roster.definitions.omit(omission.name, omission.tick)
		_:
			var key := [omission.kind, omission.name, omission.id]
			ledger.omit(_Ledger._Section.SETTINGS, key, omission.tick)


func _begin_stream() -> void:
	thinking_share = 1.0
	_unanswered.clear()
	_memories_tick = 0
	tiles.clear()
	# A squad that has lost a ship since the last tick must not name it.
	roster.squads.flush()
	ledger.open()
	roster.desk.begin_stream()


func _end_stream(_reason: String) -> void:
	_unanswered.clear()
	ledger.close()


class _SentTick:
	var number: int
	var time_s: float
	var epoch: int
	var sent_at_msec := Time.get_ticks_msec()

	func _init(tick_number: int, tick_time_s: float, origin_epoch: int) -> void:
		number = tick_number
		time_s = tick_time_s
		epoch = origin_epoch
