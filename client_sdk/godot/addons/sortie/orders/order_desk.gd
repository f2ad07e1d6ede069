extends RefCounted
## Sends the orders of all of a world's pilots and squads.

signal refused(taker: Node, fault: String)

const _Ledger := preload("../link/ledger.gd")
const _OrderBook := preload("order_book.gd")

var _ledger: _Ledger
var _books: Dictionary[_OrderBook, Callable] = {}
var _changed: Dictionary[_OrderBook, bool] = {}
var _steering: Dictionary[_OrderBook, bool] = {}


func _init(ledger: _Ledger) -> void:
	_ledger = ledger


func attach(book: _OrderBook, roster: Object) -> void:
	book.attach(_ledger, roster)
	_books[book] = _note_change.bind(book)
	book.changed.connect(_books[book])
	_changed[book] = true


func detach(book: _OrderBook) -> void:
	book.changed.disconnect(_books[book])
	book.detach()
	_books.erase(book)
	_changed.erase(book)
	_steering.erase(book)


func flush() -> void:
	if _changed.is_empty():
		return
	var books := _changed
	_changed = {}
	for book in books:
		for fault in book.flush():
			refused.emit(book.taker, fault)
		if book.is_row_waiting:
			_steering[book] = true


func note_removed(ship: SortieShip) -> void:
	for book in _books:
		book.note_removed(ship)


func begin_stream() -> void:
	for book in _books:
		if book.row != null:
			book.is_row_waiting = true
			_steering[book] = true


## The steers that are to go with this tick, or null.
func take_rows() -> SortieProto.SteeringPb:
	if _steering.is_empty():
		return null
	var rows := SortieProto.SteeringPb.new()
	for book in _steering:
		if not book.is_row_waiting:
			continue
		book.is_row_waiting = false
		var ship_id := (book.taker as SortiePilot).id
		var steer := book.row._message.steer
		var facing := Vector3.ZERO if steer.facing == Vector3.INF else steer.facing
		rows.ship_ids.append(ship_id)
		rows.order_ids.append(book.row._message.id)
		rows.aim_at_ids.append(ship_id if steer.aim_at_id == SortieProto.NONE else steer.aim_at_id)
		for axis in 3:
			rows.velocities.append(steer.velocity[axis])
			rows.facings.append(facing[axis])
	_steering.clear()
	return rows


func _note_change(book: _OrderBook) -> void:
	_changed[book] = true
