extends RefCounted
## All that a server must be told to have the world as it is now, and what the present one has yet
## to be told.

## In the order in which a new server needs them. Ammunition follows the orders, or a strike whose
## last bomb is on its way would be refused.
enum _Section {
	DEFINITIONS,
	SHAPES,
	PIECES,
	SETTINGS,
	SHIPS,
	SHIP_SETTINGS,
	SQUADS,
	ORDERS,
	AMMUNITION,
	MEMORIES,
	TELEPORTS,
}

const _FRAME_BYTES := 1 << 20
const _ORIGIN_TOLERANCE := 1e-4

## The number of the next tick to be sent, which the changes made now belong to.
var next_tick := 1
var answered_tick := 0
## How often the origin has been shifted. A record is in the coordinates of one epoch.
var epoch := 0

var _sections: Array[Dictionary] = []
# Each epoch's origin from the first, as x, y and z in doubles.
var _origins := PackedFloat64Array([0.0, 0.0, 0.0])
var _is_open := false
var _frames: Array[PackedByteArray] = []
var _changes: Array[PackedByteArray] = []
var _changes_bytes := 0


func _init() -> void:
	for section: int in _Section.values():
		_sections.append({})


## Tells the present server, if there is one.
func send(change: SortieProto.ChangePb) -> void:
	if _is_open:
		_add_change(change.to_bytes())


## Tells the present server and every later one. It replaces what was kept under that key.
func send_and_keep(section: _Section, key: Variant, change: SortieProto.ChangePb) -> void:
	keep(section, key, change)
	if _is_open:
		var record: _Record = _sections[section][key]
		_add_change(record.change)


## Tells later servers only. [param in_epoch] is for a change that was made some time ago.
func keep(section: _Section, key: Variant, change: SortieProto.ChangePb, in_epoch := -1) -> void:
	var record := _add_record(section, key)
	record.change = change.to_bytes()
	if in_epoch >= 0:
		record.epoch = in_epoch


func send_and_keep_shape(shape_name: String, frames: Array[PackedByteArray]) -> void:
	_add_record(_Section.SHAPES, shape_name).frames = frames
	if _is_open:
		_add_frames(frames)


func has(section: _Section, key: Variant) -> bool:
	return _sections[section].has(key)


func erase(section: _Section, key: Variant) -> void:
	_sections[section].erase(key)


## The server left out what it was told at this tick, so the next one is not told it either.
func omit(section: _Section, key: Variant, tick: int) -> void:
	var newer: _Record = null
	var record: _Record = _sections[section].get(key)
	while record != null and record.tick > tick:
		newer = record
		record = record.before
	if record == null:
		return
	var standing := record.before if record.tick == tick else null
	if newer != null:
		newer.before = standing
	elif standing != null:
		_sections[section][key] = standing
	else:
		erase(section, key)


func shift_origin(origin: Vector3) -> void:
	for axis in 3:
		_origins.append(_origins[3 * epoch + axis] + origin[axis])
	epoch += 1
	send(_shift_by(origin))


## Queues the whole world for a new server.
func open() -> void:
	close()
	_is_open = true
	var origin := PackedFloat64Array([0.0, 0.0, 0.0])
	var told_epoch := 0
	for section in _sections:
		for record: _Record in section.values():
			record.before = null
			if record.epoch != told_epoch:
				told_epoch = record.epoch
				_shift_to(told_epoch, origin)
			if record.frames.is_empty():
				_add_change(record.change)
			else:
				_add_frames(record.frames)
	_shift_to(epoch, origin)


func close() -> void:
	_is_open = false
	_frames = []
	_changes = []
	_changes_bytes = 0


## What must go ahead of the next tick.
func take_frames() -> Array[PackedByteArray]:
	var frames := _frames
	_frames = []
	return frames


## What goes in the next tick itself.
func take_changes() -> Array[PackedByteArray]:
	var changes := _changes
	_changes = []
	_changes_bytes = 0
	return changes


func _add_record(section: _Section, key: Variant) -> _Record:
	var record := _Record.new()
	record.tick = next_tick
	record.epoch = epoch
	var before: _Record = _sections[section].get(key)
	if before != null and before.tick == next_tick:
		before = before.before
	elif before != null and not _is_open:
		before = null
	record.before = before
	while before != null and before.tick > answered_tick:
		before = before.before
	if before != null:
		before.before = null
	_sections[section][key] = record
	return record


func _add_change(change: PackedByteArray) -> void:
	_changes.append(change)
	_changes_bytes += change.size()
	if _changes_bytes > _FRAME_BYTES:
		_add_frames([])


func _add_frames(frames: Array[PackedByteArray]) -> void:
	if not _changes.is_empty():
		var request := SortieProto.FlyRequestPb.new()
		request.changes = SortieProto.ChangesPb.new()
		request.changes.tick = next_tick
		request.changes.changes = take_changes()
		_frames.append(request.to_bytes())
	_frames.append_array(frames)


# A Vector3 has seven digits, so a long way takes a second step for the rest.
func _shift_to(wanted_epoch: int, origin: PackedFloat64Array) -> void:
	for step in 2:
		var shift := Vector3.ZERO
		for axis in 3:
			shift[axis] = _origins[3 * wanted_epoch + axis] - origin[axis]
		if shift.length() < _ORIGIN_TOLERANCE:
			return
		for axis in 3:
			origin[axis] += shift[axis]
		send(_shift_by(shift))


static func _shift_by(origin: Vector3) -> SortieProto.ChangePb:
	var change := SortieProto.ChangePb.new()
	change.shift_origin = SortieProto.ShiftOriginPb.new()
	change.shift_origin.origin = origin
	return change


class _Record:
	var change: PackedByteArray
	## A shape's, in place of a change.
	var frames: Array[PackedByteArray]
	var tick: int
	var epoch: int
	## What it replaced, for as long as the server may yet refuse it.
	var before: _Record
