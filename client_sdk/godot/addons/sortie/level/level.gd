extends RefCounted
## Finds a scene's solid nodes, and follows them.
##
## A node's coming, going and moving, and a change to its shape resource, are heard at once. Godot
## says nothing of other changes, so each tick also looks at a few nodes in turn.

signal troubled(code: SortieProto.ProblemCode, node: Node, message: String)

const _Forms := preload("forms.gd")
const _Ledger := preload("../link/ledger.gd")
const _MoveWatchers := preload("move_watchers.gd")
const _Pieces := preload("pieces.gd")
const _Source := preload("source.gd")
const _Sources := preload("sources.gd")
const _Space := preload("../world/space.gd")

const _LOOKS_PER_TICK := 3.0
## The first look costs several times as much as the next, whose code is in the cache.
const _LOOKS_AT_ONCE := 24.0
## With the rest of a piece's name, this many characters fit its 256 bytes.
const _LONGEST_LABEL := 40
## No node's name has a colon.
const _LABEL_END := ": "

var pieces: _Pieces

var _forms: _Forms
var _is_flat: bool
var _root: Node
var _solid_layers := 0
var _entries: Dictionary[int, _Entry] = {}
var _entry_count := 0
# By the node's instance id: whether it must be read again, or has only moved.
var _pending: Dictionary[int, bool] = {}
var _labelled: Dictionary[String, _Entry] = {}
var _hulls: Dictionary[int, PackedStringArray] = {}
var _users: Dictionary[Resource, Dictionary] = {}
var _round: Array[int] = []
var _looks_left := 0.0


static func is_flat(node: Node) -> bool:
	var waiting: Array[Node] = [node]
	for candidate in waiting:
		if candidate is Node3D or candidate is Node2D:
			return candidate is Node2D
		if candidate is not CanvasLayer:
			waiting.append_array(candidate.get_children())
	return false


func _init(ledger: _Ledger, unit_m: float, flat: bool) -> void:
	pieces = _Pieces.new(ledger)
	_forms = _Forms.new(unit_m)
	_is_flat = flat


func watch(root: Node, solid_layers: int) -> void:
	_root = root
	_solid_layers = solid_layers
	root.get_tree().node_added.connect(_consider)
	scan(root)


## Has the next update read this node and all below it.
func scan(node: Node) -> void:
	_consider(node)
	for child in node.get_children():
		scan(child)


func update() -> void:
	_look_round()
	if _pending.is_empty():
		return
	var pending := _pending
	_pending = {}
	for id in pending:
		if _entries.has(id):
			_refresh(id, pending[id])


## The name of the first piece of a solid node, or of one below it. Empty if there is none.
func piece_of(node: Node) -> String:
	var waiting: Array[Node] = [node]
	for candidate in waiting:
		var entry: _Entry = _entries.get(candidate.get_instance_id())
		if entry != null and not entry.source.forms.is_empty():
			return entry.label + entry.source.forms.keys()[0]
		waiting.append_array(candidate.get_children())
	return ""


## The door that a piece belongs to, or else its own node. Null if it has gone.
func node_of(piece: String) -> Node:
	var entry: _Entry = _labelled.get(piece.left(piece.find(_LABEL_END) + _LABEL_END.length()))
	if entry == null or not is_instance_valid(entry.source.node):
		return null
	return entry.source.door() if entry.source.door() != null else entry.source.node


## Places a body's collision shapes as its ship's hull, whose frame in the body's is given.
func add_hull(ship_id: int, body: CollisionObject3D, in_body: Transform3D) -> void:
	var scale := Basis.from_scale(body.global_basis.get_scale().abs())
	var names := PackedStringArray()
	for holder in body.get_shape_owners():
		if body.is_shape_owner_disabled(holder):
			continue
		var held := body.shape_owner_get_transform(holder)
		var pose := in_body.affine_inverse() * Transform3D(scale) * held
		for i in body.shape_owner_get_shape_count(holder):
			var form := _forms.of_shape(body.shape_owner_get_shape(holder, i))
			if form != null:
				names.append("hull %d %d" % [ship_id, names.size()])
				pieces.place(names[-1], form, pose, false, ship_id)
	_hulls[ship_id] = names


func remove_hull(ship_id: int) -> void:
	for piece: String in _hulls.get(ship_id, PackedStringArray()):
		pieces.remove(piece)
	_hulls.erase(ship_id)


func shift_origin(origin: Vector3) -> void:
	pieces.shift_origin(origin)
	for id in _entries:
		_entries[id].pose.origin -= origin


func close() -> void:
	(Engine.get_main_loop() as SceneTree).node_added.disconnect(_consider)
	for id: int in _entries.keys():
		_forget(id)


func _consider(node: Node) -> void:
	var id := node.get_instance_id()
	if _entries.has(id):
		_pending[id] = true
		return
	var source := _Sources.source_for(node, _is_flat)
	if source == null or not (node == _root or _root.is_ancestor_of(node)):
		return
	source.solid_layers = _solid_layers
	var entry := _Entry.new()
	entry.source = source
	_entry_count += 1
	var path := "%s/%s" % [node.get_parent().name, node.name]
	entry.label = "%s %d%s" % [path.right(_LONGEST_LABEL), _entry_count, _LABEL_END]
	_labelled[entry.label] = entry
	entry.on_exit = _note.bind(id, true)
	node.tree_exiting.connect(entry.on_exit)
	_entries[id] = entry
	_pending[id] = true


func _note(id: int, must_read: bool) -> void:
	_pending[id] = must_read or _pending.get(id, false)


func _note_resource(resource: Resource) -> void:
	_forms.forget(resource)
	for id: int in _users[resource]:
		_entries[id].source.clear()
		_pending[id] = true


func _look_round() -> void:
	_looks_left = minf(_looks_left + _LOOKS_PER_TICK, _LOOKS_AT_ONCE)
	if _looks_left < _LOOKS_AT_ONCE:
		return
	if _round.is_empty():
		_round.assign(_entries.keys())
	while _looks_left > 0.0 and not _round.is_empty():
		var id: int = _round.pop_back()
		if _entries.has(id) and not _pending.get(id, false):
			var entry := _entries[id]
			_looks_left -= 1.0 if entry.fingerprint.is_empty() else entry.source.look()
			if _fingerprint(entry.source) != entry.fingerprint:
				_pending[id] = true


# Empty for one that is not solid now.
func _fingerprint(source: _Source) -> Array:
	return [source.fingerprint(), source.door() != null] if source.is_solid_in(_root) else []


func _refresh(id: int, must_read: bool) -> void:
	var entry := _entries[id]
	var source := entry.source
	var is_there := is_instance_valid(source.node) and source.node.is_inside_tree()
	if not is_there or (must_read and _Sources.source_for(source.node, _is_flat) == null):
		_forget(id)
		return
	if entry.watcher == null:
		entry.watcher = _MoveWatchers.attach(source.node, _note.bind(id, false))
	if must_read:
		_read(id, entry)
	var pose := _Space.pose_of(source.node)
	if pose != entry.pose:
		entry.pose = pose
		for part in source.forms:
			source.changed_parts[part] = true
	var fault := _send_changes(entry)
	if not fault.is_empty() and must_read:
		troubled.emit(SortieProto.ProblemCode.BAD_VALUE, source.node, fault)


# Returns why a part could not be placed, or nothing.
func _send_changes(entry: _Entry) -> String:
	var source := entry.source
	var fault := ""
	for part in source.changed_parts:
		if source.forms.has(part):
			var pose := entry.pose * source.poses[part]
			var is_door: bool = entry.fingerprint[1]
			fault += pieces.place(entry.label + part, source.forms[part], pose, is_door)
		else:
			pieces.remove(entry.label + part)
	source.changed_parts.clear()
	return fault


func _read(id: int, entry: _Entry) -> void:
	var was_door: bool = not entry.fingerprint.is_empty() and entry.fingerprint[1]
	entry.fingerprint = _fingerprint(entry.source)
	if entry.fingerprint.is_empty() or entry.fingerprint[1] != was_door:
		entry.source.clear()
	if not entry.fingerprint.is_empty():
		entry.source.read(_forms)
	_listen(id, entry)


func _listen(id: int, entry: _Entry) -> void:
	for resource in entry.resources:
		_users[resource].erase(id)
		if _users[resource].is_empty():
			_users.erase(resource)
			resource.changed.disconnect(_note_resource.bind(resource))
	entry.resources = entry.source.resources.keys()
	for resource in entry.resources:
		if not _users.has(resource):
			_users[resource] = {}
			resource.changed.connect(_note_resource.bind(resource))
		_users[resource][id] = true


func _forget(id: int) -> void:
	var entry := _entries[id]
	_entries.erase(id)
	_labelled.erase(entry.label)
	entry.source.clear()
	_listen(id, entry)
	_send_changes(entry)
	if is_instance_valid(entry.source.node):
		entry.source.node.tree_exiting.disconnect(entry.on_exit)
	if is_instance_valid(entry.watcher):
		entry.watcher.queue_free()


class _Entry:
	var source: _Source
	## Begins the names of its pieces.
	var label: String
	var fingerprint: Array
	var pose: Transform3D
	var resources: Array[Resource]
	var watcher: Node
	var on_exit: Callable
