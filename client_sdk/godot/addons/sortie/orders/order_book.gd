extends RefCounted
## The unfinished orders of one pilot or one squad.

## It has something to send.
signal changed

const _Ledger := preload("../link/ledger.gd")
const _Outcome := SortieProto.Outcome
const _Space := preload("../world/space.gd")

var taker: Node
## The newest order, while that is a steer that goes as a row of the tick.
var row: SortieOrder
var is_row_waiting := false

var _taker_id: int
var _unsent: Array[SortieOrder] = []
# Those that a later one replaces stay until the server cancels them, because it keeps them if it
# refuses that one.
var _sent: Array[SortieOrder] = []
var _must_cancel := false
var _ledger: _Ledger
var _roster: Object


func _init(pilot_or_squad: Node) -> void:
	taker = pilot_or_squad
	_taker_id = taker.get_instance_id()


func orders() -> Array[SortieOrder]:
	var all := _sent + _unsent
	# A steer that has been rewritten is in both.
	if row in _unsent:
		all.erase(row)
	return all


func give(order: SortieOrder) -> SortieOrder:
	if order._is_continuous and not _unsent.is_empty() and _is_plain_steer(_unsent[-1]):
		if order._fault.is_empty():
			_unsent.pop_back()
	_unsent.append(order)
	changed.emit()
	return order


## Rewrites the steer that stands, if that will do for a new one. Otherwise returns null.
func steer_again(velocity: Variant, facing: Variant, aim_at: Node) -> SortieOrder:
	if row == null or not _unsent.is_empty() or row._has_settings:
		return null
	var aimed: SortieShip = null if row._mentions.is_empty() else row._mentions[0].ship
	if aim_at != aimed and (not is_instance_valid(aimed) or aim_at != aimed.body):
		return null
	var course := _Space.vector_of(velocity)
	var nose := Vector3.INF if facing == null else _Space.vector_of(facing)
	var is_nose_sound: bool = facing == null or (nose.is_finite() and nose != Vector3.ZERO)
	if not course.is_finite() or not is_nose_sound:
		return null
	row._message.steer.velocity = course
	row._message.steer.facing = nose
	row._is_sent = false
	_unsent.append(row)
	changed.emit()
	return row


func cancel() -> void:
	end_all(_Outcome.CANCELLED)
	_must_cancel = true
	changed.emit()


func end_all(outcome: _Outcome) -> void:
	for order in orders():
		_end_later(order, outcome)


func attach(ledger: _Ledger, roster: Object) -> void:
	_ledger = ledger
	_roster = roster
	_must_cancel = false


## The orders wait, in case the taker comes back.
func detach() -> void:
	for order in _sent:
		_ledger.erase(_Ledger._Section.ORDERS, order._message.id)
		order._is_sent = false
		_unsent.erase(order)
	_unsent = _sent + _unsent
	_sent = []
	row = null
	is_row_waiting = false
	_ledger = null
	_roster = null


## Returns why some were refused.
func flush() -> PackedStringArray:
	var faults := PackedStringArray()
	if _must_cancel:
		_must_cancel = false
		_ledger.send(_change_for(null))
	while not _unsent.is_empty():
		var order := _unsent[0]
		var outcome := order._resolve(_roster)
		if not order._fault.is_empty():
			faults.append("the %s order is refused: %s" % [order.kind, order._fault])
			_end_later(order, _Outcome.REFUSED)
		elif outcome != _Outcome.UNSPECIFIED:
			_end_with_target(order, outcome)
		else:
			_send(order)
	return faults


func take_outcome(order_id: int, outcome: _Outcome) -> void:
	var order := _find(order_id)
	if order != null:
		_drop(order)
		order.outcome = outcome
		_announce(order, _taker_id)


func take_progress(order_id: int, points_passed: int) -> void:
	var order := _find(order_id)
	if order != null and &"points_passed" in order._task:
		order._task.set(&"points_passed", points_passed)
		_keep(order)
		order.progressed.emit(points_passed)


## The server's own word on these orders could be lost with the server, so they end here.
func note_removed(ship: SortieShip) -> void:
	for order: SortieOrder in _sent.duplicate():
		if order.is_finished() or not _mentions(order, ship):
			continue
		var outcome := order._resolve(_roster)
		if outcome != _Outcome.UNSPECIFIED:
			_end_with_target(order, outcome)
		elif order != row:
			_keep(order)


func _send(order: SortieOrder) -> void:
	_unsent.pop_front()
	order._is_sent = true
	order._epoch = _ledger.epoch
	if order == row and not order._has_settings:
		is_row_waiting = true
		return
	if order._is_continuous and not order._is_queued and not _sent.is_empty():
		# It goes without an outcome.
		if _sent[-1]._is_continuous and not _sent[-1]._is_queued:
			_drop(_sent[-1])
	if row != null:
		_keep(row)
		if is_row_waiting:
			_ledger.send(_change_for(row))
	_sent.erase(order)
	_sent.append(order)
	is_row_waiting = _is_plain_steer(order) and taker is SortiePilot
	row = order if is_row_waiting else null
	if row == null:
		_ledger.send_and_keep(_Ledger._Section.ORDERS, order._message.id, _change_for(order))


func _end_with_target(order: SortieOrder, outcome: _Outcome) -> void:
	var all := orders()
	var earlier := all.slice(0, all.find(order))
	var replaces_some := not order._is_queued and not earlier.is_empty()
	if replaces_some:
		for replaced: SortieOrder in earlier:
			_end_later(replaced, _Outcome.CANCELLED)
	_end_later(order, outcome)
	if replaces_some and _sent.is_empty():
		_ledger.send(_change_for(null))


# A signal's handler must not run in the middle of a node's leaving the tree, or of its own call.
func _end_later(order: SortieOrder, outcome: _Outcome) -> void:
	if not order.is_finished():
		_drop(order)
		order.outcome = outcome
		Callable(get_script() as Script, &"_announce").call_deferred(order, _taker_id)


# The taker, and this book with it, may have been freed by now.
static func _announce(order: SortieOrder, taker_id: int) -> void:
	order.finished.emit(order.outcome)
	if is_instance_id_valid(taker_id):
		instance_from_id(taker_id).emit_signal(&"order_finished", order)


func _drop(order: SortieOrder) -> void:
	_sent.erase(order)
	_unsent.erase(order)
	if _ledger != null:
		_ledger.erase(_Ledger._Section.ORDERS, order._message.id)
	if order == row:
		row = null
		is_row_waiting = false


func _keep(order: SortieOrder) -> void:
	_ledger.keep(_Ledger._Section.ORDERS, order._message.id, _change_for(order), order._epoch)


func _find(order_id: int) -> SortieOrder:
	for order in _sent:
		if order._message.id == order_id:
			return order
	return null


func _change_for(order: SortieOrder) -> SortieProto.ChangePb:
	var change := SortieProto.ChangePb.new()
	change.give_orders = SortieProto.GiveOrdersPb.new()
	change.give_orders.set(&"squad_id" if taker is SortieSquad else &"ship_id", taker.get(&"id"))
	if order != null:
		change.give_orders.orders.append(order._message)
		change.give_orders.append = order._is_queued
	return change


# In a row, a zero facing or the ship's own id would mean none, and hide the mistake.
func _is_plain_steer(order: SortieOrder) -> bool:
	var steer := order._message.steer
	if steer == null or order._has_settings or not order._fault.is_empty():
		return false
	return steer.facing != Vector3.ZERO and not _mentions(order, taker)


static func _mentions(order: SortieOrder, ship: Node) -> bool:
	for mention in order._mentions:
		if mention.ship == ship:
			return true
	return false
