class_name SortieOrder
extends RefCounted
## An order that a pilot or a squad has been given.
##
## It is sent with the next physics tick. Until then, the methods here adjust it:
## [codeblock]
## pilot.go_to(gate).at_speed(12.0)
## var outcome: SortieProto.Outcome = await pilot.attack(boss).queued().finished
## [/codeblock]

## It comes once, except for a steer that another replaces. Freeing the ship cancels its orders.
signal finished(outcome: SortieProto.Outcome)
## A patrol or a path has passed a point. They are counted over all laps.
signal progressed(points_passed: int)

const _Space := preload("../world/space.gd")

static var _last_id := 0

## The name of the method that gave it, such as [code]&"go_to"[/code].
var kind: StringName
## Unspecified until it has finished.
var outcome := SortieProto.Outcome.UNSPECIFIED

var _message := SortieProto.OrderPb.new()
var _task: Object
var _is_continuous: bool
var _is_queued := false
var _is_sent := false
var _has_settings := false
var _mentions: Array[_Mention] = []
# The solid node that it names, if any, and the field that takes the name of that one's piece.
var _solid_id := 0
var _piece_message: Object
var _piece_field: StringName
# Why it cannot be sent.
var _fault := ""
# The ledger's, when it was sent.
var _epoch := 0


func _init(order_kind: StringName, task: Object, is_continuous: bool) -> void:
	_last_id += 1
	_message.id = _last_id
	_message.set(order_kind, task)
	kind = order_kind
	_task = task
	_is_continuous = is_continuous


func is_finished() -> bool:
	return outcome != SortieProto.Outcome.UNSPECIFIED


## It follows the present orders, and does not replace them.
func queued() -> SortieOrder:
	_is_queued = _is_queued or _may_change()
	return self


## Default: cruise speed, and boost where there is room.
func at_speed(speed_mps: float) -> SortieOrder:
	if _may_change():
		_message.speed_mps = speed_mps
	return self


## The pilot breaks off to attack enemies this near, and then carries on. 0 is never.
func engaging_within(distance_m: float) -> SortieOrder:
	if _may_change():
		_message.engage_within_m = distance_m
	return self


## It picks no targets, and fires nothing but countermeasures.
func holding_fire() -> SortieOrder:
	if _may_change():
		_message.hold_fire = true
	return self


## It goes on when fuel, damage or empty weapons would send it back.
func pressing_on() -> SortieOrder:
	if _may_change():
		_message.press_on = true
	return self


## Up to 8 bodies or ships that do not make it swerve, such as one to dock with.
func closing_with(ships: Array) -> SortieOrder:
	if _may_change():
		_name_ships(_message, &"never_trigger_ids", ships, false)
	return self


## Its places, directions and velocity are in the axes of this ship, body or solid node, and move
## with that. A ship's are from the middle of its hull. The order ends when the node goes.
func in_frame_of(node: Node) -> SortieOrder:
	if _may_change():
		_name_frame(_message, &"frame_id", &"frame_piece", node)
	return self


func _may_change() -> bool:
	if _is_sent:
		push_error("this %s order has been sent; adjust an order as you give it" % kind)
	else:
		_has_settings = true
	return not _is_sent


func _vector(value: Variant, label: String) -> Vector3:
	if typeof(value) == TYPE_NIL:
		return Vector3.INF
	var vector := _Space.vector_of(value)
	if not vector.is_finite():
		_fault = "its %s is %s; give a finite Vector3 or Vector2, or a node" % [label, value]
	return vector


func _vectors(values: Array, label: String) -> Array[Vector3]:
	var vectors: Array[Vector3] = []
	for value: Variant in values:
		vectors.append(_vector(value, label))
	return vectors


# In metres, in the axes of a ship that faces -Z, or +X in 2D.
func _offset(value: Variant) -> SortieProto.OffsetPb:
	if value == null:
		return null
	var place := _vector(value, "offset")
	var offset := SortieProto.OffsetPb.new()
	offset.forward_m = place.x if value is Vector2 else -place.z
	offset.right_m = place.z if value is Vector2 else place.x
	offset.up_m = place.y
	return offset


func _name_ships(message: Object, field: StringName, named: Variant, is_needed: bool) -> void:
	var nodes: Array = named if typeof(named) == TYPE_ARRAY else [named]
	for node: Variant in nodes:
		var mention := _Mention.new()
		mention.message = message
		mention.field = field
		mention.is_needed = is_needed
		if is_instance_valid(node) and node is Node:
			mention.ship = SortieShip.of(node as Node)
		if mention.ship != null:
			_mentions.append(mention)
		elif node != null or (is_needed and message.get(field) != SortieProto.NONE):
			_fault = "%s is no ship; give it a SortieShip, SortiePilot or SortieObstacle" % [node]


func _name_frame(
	message: Object, id_field: StringName, piece_field: StringName, node: Node
) -> void:
	if SortieShip.of(node) != null:
		_name_ships(message, id_field, node, true)
	elif node == null:
		_fault = "it needs a ship, or a solid node of the level"
	else:
		_solid_id = node.get_instance_id()
		_piece_message = message
		_piece_field = piece_field


# Writes the ids of the ships that it names, leaving out those that are not in this world. Returns
# the outcome that the lack of one gives it, if any.
func _resolve(roster: Object) -> SortieProto.Outcome:
	if _solid_id != 0:
		var solid := instance_from_id(_solid_id)
		var level: Object = roster.get(&"level")
		var piece: String = level.call(&"piece_of", solid) if solid != null else ""
		if piece.is_empty():
			return SortieProto.Outcome.TARGET_GONE
		_piece_message.set(_piece_field, piece)
	for mention in _mentions:
		mention.clear()
	for mention in _mentions:
		var is_valid := is_instance_valid(mention.ship)
		if is_valid and mention.ship._roster == roster:
			mention.fill()
		elif mention.is_needed and is_valid and mention.ship._is_destroyed:
			return SortieProto.Outcome.TARGET_DESTROYED
		elif mention.is_needed:
			return SortieProto.Outcome.TARGET_GONE
	return SortieProto.Outcome.UNSPECIFIED


## A ship that an order names, whose id may not be known yet.
class _Mention:
	var message: Object
	var field: StringName
	var ship: SortieShip
	## Whether the order ends with it.
	var is_needed: bool

	func clear() -> void:
		if message.get(field) is int:
			message.set(field, SortieProto.NONE)
		else:
			message.set(field, PackedInt64Array())

	func fill() -> void:
		if message.get(field) is int:
			message.set(field, ship.id)
		else:
			message.set(field, message.get(field) + PackedInt64Array([ship.id]))
