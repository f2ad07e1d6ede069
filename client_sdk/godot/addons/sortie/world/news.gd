extends RefCounted
## Turns a reply's events into signals. A handler may change anything, so each event looks its
## nodes up afresh.

const _OrderBook := preload("../orders/order_book.gd")
const _Roster := preload("roster.gd")


static func announce(event: SortieProto.EventPb, roster: _Roster) -> void:
	if event.squad_id != SortieProto.NONE:
		var squad := roster.squads.find(event.squad_id)
		if squad != null:
			_announce_order(event, squad._book)
		return
	var pilot := _ship_then(event.ship_id, event.tick, roster) as SortiePilot
	if pilot == null:
		return
	if event.radio != null:
		pilot.radio_called.emit(event.radio)
	elif event.order_outcome != null or event.order_progress != null:
		_announce_order(event, pilot._book)
	elif event.tick < pilot._hand_over_tick:
		return
	elif event.launch != null:
		var target := _ship_then(event.launch.target_id, event.tick, roster)
		if target != null or event.launch.target_id == SortieProto.NONE:
			pilot.launched.emit(event.launch.weapon, target)
	elif event.decline != null:
		var nearest := _ship_then(event.decline.target_id, event.tick, roster)
		pilot.declined.emit(nearest, event.decline.reason)
	elif event.bail_out != null:
		pilot.bailed_out.emit()
	elif event.door_call != null:
		var door := roster.level.node_of(event.door_call.piece)
		if door != null:
			pilot.door_called.emit(door)
	elif event.docked != null:
		var ship := _ship_then(event.docked.target_id, event.tick, roster)
		pilot.docked.emit(ship if ship != null else roster.level.node_of(event.docked.piece))
	elif event.stuck != null:
		pilot.got_stuck.emit(event.stuck.reason)


static func _announce_order(event: SortieProto.EventPb, book: _OrderBook) -> void:
	if event.order_outcome != null:
		book.take_outcome(event.order_outcome.order_id, event.order_outcome.outcome)
	elif event.order_progress != null:
		book.take_progress(event.order_progress.order_id, event.order_progress.points_passed)


# The ship with this id, unless it got the id after that tick.
static func _ship_then(id: int, tick: int, roster: _Roster) -> SortieShip:
	var ship := roster.find(id)
	return ship if ship != null and ship._spawn_tick <= tick else null
