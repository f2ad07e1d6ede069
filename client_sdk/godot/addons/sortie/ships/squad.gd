@tool
@icon("../icons/squad.svg")
class_name SortieSquad
extends SortieSquadOrders
## Up to 32 ships of one team that keep formation, share out targets, and take orders together.
##
## Its members are the ships below it in the tree, and those whose [member SortieShip.squad] it is.
## The first to enter the world leads, and the next takes over when that one is gone.

## An order has ended. [member SortieOrder.outcome] says how.
signal order_finished(order: SortieOrder)
signal _changed

const _OrderBook := preload("../orders/order_book.gd")

## The member that leads while it lasts, as its body or its ship. It may be the player's.
@export var leader: Node:
	set(value):
		leader = value
		_changed.emit()
@export var formation := SortieProto.Formation.WEDGE:
	set(value):
		formation = value
		_changed.emit()
## Between neighbours. With 0, it is five times the largest hull's radius.
@export_range(0.0, 500.0, 0.1, "or_greater", "suffix:m") var spacing_m := 0.0:
	set(value):
		spacing_m = value
		_changed.emit()
## Whether its pilots pick no targets and fire nothing but countermeasures.
@export var holds_fire := false:
	set(value):
		holds_fire = value
		_changed.emit()
## Whether it starts with [method SortieSquadOrders.engage], if it has been given no other order.
@export var engages_at_start := false
## As [member SortieShip.id]. Squads and ships are numbered apart.
@export var id := 0

var _members: Array[SortieShip] = []
var _book := _OrderBook.new(self)
var _has_started := false


func _notification(what: int) -> void:
	if what == NOTIFICATION_PREDELETE and not Engine.is_editor_hint():
		_book.end_all(SortieProto.Outcome.CANCELLED)
		_changed.emit()


## Those that are in the world, with the leader first.
func get_members() -> Array[SortieShip]:
	var members := _members.duplicate()
	var first := SortieShip.of(leader) if is_instance_valid(leader) else null
	if first != null and first in members:
		members.erase(first)
		members.push_front(first)
	return members


## The unfinished orders, oldest first.
func get_orders() -> Array[SortieOrder]:
	return _book.orders()


## The squad only keeps formation.
func cancel_orders() -> void:
	_book.cancel()


func _give(order: SortieOrder) -> SortieOrder:
	return _book.give(order)
