@tool
@icon("../icons/pilot.svg")
class_name SortiePilot
extends SortiePilotOrders
## Flies its parent: a RigidBody3D, a CharacterBody3D, or the 2D kind of either.
##
## With no [member vehicle] it is a small hover fighter with one gun. The game makes the shots:
## [codeblock]
## func _physics_process(_delta: float) -> void:
##     if pilot.controls.is_firing():
##         shoot()
## [/codeblock]

## An order has ended. [member SortieOrder.outcome] says how.
signal order_finished(order: SortieOrder)
## Launch one missile or rocket, or release one bomb or countermeasure. The target may be null.
signal launched(weapon: int, target: SortieShip)
## The pilot has spoken, or an airfield has spoken to it.
signal radio_called(radio: SortieRadio)
## It is free to fight, but leaves every enemy alone. The target is the nearest, or null.
signal declined(target: SortieShip, reason: String)
signal bailed_out
## A node of the group [constant SortieWorld.DOORS] is in its way. It comes every few seconds.
signal door_called(door: Node)
## It has come to rest in a berth of this ship, or of this node of the level.
signal docked(host: Node)
## It has got nowhere for minutes in this state, though it has tried other ways.
signal got_stuck(state: String)

enum FlownBy {
	PILOT,
	## The game writes [member controls], or moves the body itself.
	PLAYER,
}
## Where the present [member controls] come from.
enum Source {
	## Nobody: they are centred, or are the player's.
	NONE,
	PILOT,
	## The server is late or away, so the ship ceases fire and brakes.
	FALLBACK,
}

const _OrderBook := preload("../orders/order_book.gd")

const _SKILLS: Array[String] = ["easy", "medium", "hard", "ace"]
const _HOVER_SHIP := preload("../vehicles/hover_ship.tres")
const _PLANAR_SHIP := preload("../vehicles/planar_ship.tres")

## The preset that it flies by when it has no [member doctrine].
@export_enum("easy", "medium", "hard", "ace") var skill := "hard":
	set(value):
		if value in _SKILLS:
			skill = value
			_note_doctrine()
		else:
			push_error('there is no skill "%s"; use one of %s' % [value, _SKILLS])
## How it flies and fights, in detail. After changing one in a running game, assign it again.
@export var doctrine: SortieDoctrine:
	set(value):
		doctrine = value
		_note_doctrine()
## Whether it starts with [method SortiePilotOrders.engage], if it has been given no other order.
## Otherwise it holds its position, or follows its squad.
@export var engages_at_start := false
## Handing the ship to the player cancels its orders, and drops the pilot's memory.
@export var flown_by := FlownBy.PILOT:
	set(value):
		if flown_by != value:
			flown_by = value
			_hand_over()
## Whether this node moves the body as the sheet says. Turn it off to apply [member controls] in
## the game's own [code]_physics_process[/code].
@export var moves_body := true:
	set(value):
		moves_body = value
		if _roster != null:
			_roster.revision += 1
		update_configuration_warnings()
## Draws what this pilot is doing, and why, over the game.
@export var shows_reasons := false:
	set(value):
		shows_reasons = value
		_note_explaining()

## Fresh before any other node's [code]_physics_process[/code]. It is always the same object.
var controls := SortieControls.new():
	set(_value):
		push_error("set the members of a pilot's controls, and not the whole")
var source := Source.NONE
## Asks for [member explanation] without drawing it.
var explains := false:
	set(value):
		explains = value
		_note_explaining()
## The newest reasons while they are asked for, and otherwise null.
var explanation: SortieExplanation

var _has_drive := false
var _book := _OrderBook.new(self)
# Commands and news from before these ticks are not for the ship as it is now.
var _first_tick := 0
var _hand_over_tick := 0
var _memory_tick := 0
var _teleport_tick := 0
var _memory := PackedByteArray()
var _has_memory_to_load := false
var _has_started := false


func _notification(what: int) -> void:
	if what == NOTIFICATION_PREDELETE and not Engine.is_editor_hint():
		_book.end_all(SortieProto.Outcome.CANCELLED)


func _get_configuration_warnings() -> PackedStringArray:
	return super() + _Slips.of_pilot(self)


## As in [SortiePilotOrders]. Calling it on every tick is cheap, and returns the same order.
func steer(velocity: Variant, facing: Variant = null, aim_at: Node = null) -> SortieOrder:
	var order := _book.steer_again(velocity, facing, aim_at)
	return order if order != null else super(velocity, facing, aim_at)


## The unfinished orders, oldest first.
func get_orders() -> Array[SortieOrder]:
	return _book.orders()


## The ship holds its position, or returns to its squad.
func cancel_orders() -> void:
	_book.cancel()


## Where a turret should point: radians to the right of the nose, and then up.
func get_aim(weapon: int) -> Vector2:
	return _roster.commands.aim_of(self, weapon) if _roster != null else Vector2.ZERO


## The ship that a turret or a launcher is tracking, or null.
func get_tracked(weapon: int) -> SortieShip:
	return _roster.find(_roster.commands.tracked_by(self, weapon)) if _roster != null else null


## Moves the body by [member controls] for one step, as [member moves_body] would. With that off,
## a script can change the controls first.
func move_body(delta: float) -> void:
	if _has_drive and delta > 0.0:
		_body.step(delta)


## Call this on each tick on which the game applies something other than the pilot's commands.
func report_applied(applied: SortieControls) -> void:
	if _roster != null:
		_roster.commands.report_applied(id, applied)


## What the pilot must not forget, for a saved game. It agrees with every signal that has come, and
## is otherwise a few seconds old; see [method SortieWorld.refresh_memories].
func save_memory() -> PackedByteArray:
	return _memory.duplicate()


## Gives a saved memory back. Give the ship its unfinished orders in the same frame. A memory that
## cannot be used gives a problem, and the pilot starts afresh.
func load_memory(memory: PackedByteArray) -> void:
	if flown_by == FlownBy.PLAYER and not memory.is_empty():
		push_error("no pilot flies %s; set flown_by before load_memory" % name)
	elif not memory.is_empty():
		_memory = memory.duplicate()
		_has_memory_to_load = true
		if _roster != null:
			_roster.note_news(self)


func _give(order: SortieOrder) -> SortieOrder:
	return _book.give(order)


func _sheet() -> SortieVehicle:
	if vehicle != null:
		return vehicle
	return _PLANAR_SHIP if body is Node2D else _HOVER_SHIP


func _prepare(unit_m: float) -> SortieHull:
	var hull := super(unit_m)
	var sheet := _sheet()
	if _Drive.can_move(sheet.family):
		_body.fit_out(controls, sheet.family, unit_m)
		_has_drive = true
	if flown_by == FlownBy.PILOT:
		_spawn.flown_by = SortieProto.FlownBy.SORTIE
	return hull


func _enter() -> void:
	super()
	_has_memory_to_load = not _memory.is_empty()
	if engages_at_start and not _has_started and flown_by == FlownBy.PILOT:
		if get_orders().is_empty():
			engage()
	_has_started = true


func _leave() -> void:
	super()
	_has_drive = false
	_forget_commands()


func _forget_commands() -> void:
	controls.clear()
	source = Source.NONE
	explanation = null


func _hand_over() -> void:
	_memory = PackedByteArray()
	_has_memory_to_load = false
	if _roster != null:
		_roster.hand_over(self)
	if flown_by == FlownBy.PLAYER:
		_book.end_all(SortieProto.Outcome.CANCELLED)


func _note_doctrine() -> void:
	update_configuration_warnings()
	if _roster != null:
		_roster.set_doctrine(self)


func _note_explaining() -> void:
	explanation = null
	if _roster != null:
		_roster.revision += 1
