@tool
@icon("../icons/world.svg")
class_name SortieWorld
extends Node
## Runs the pilots of one level.
##
## Add one to the level's scene. It finds the static collision shapes and the ships below
## [member level], starts a server, and talks to it on each physics tick. It stops while the tree is
## paused. Most of its settings are read at its first tick.

## A server has taken the world, at first or after a break.
signal connected
## The world has lost its server. Ships brake until another has it, and no order is lost.
signal disconnected(reason: String)
## No server will take the world, and it has stopped trying.
signal failed(reason: String)
## Something was left out, or looks wrong. The rest flies on. The node at fault may be null.
signal problem_found(problem: SortieProblem, node: Node)
## The answer to [method refresh_memories] has come.
signal memories_refreshed

enum Dimensions { AUTOMATIC, THREE, TWO }

const _Addresses := preload("../link/addresses.gd")
const _Debrief := preload("../explaining/debrief.gd")
const _Level := preload("../level/level.gd")
const _Omitted := SortieProto.OmissionKind
const _Programs := preload("../link/programs.gd")
const _ReasonsView := preload("../explaining/reasons_view.gd")
const _Section := preload("../link/ledger.gd")._Section
const _Session := preload("session.gd")
const _Slips := preload("../ships/slips.gd")
const _Space := preload("space.gd")

## Every world is in this group.
const GROUP := &"sortie_worlds"
## Put a node in this group to hide it, and all below it, from the level that pilots know.
const IGNORED := preload("../level/source.gd").IGNORED
## Put a static body in this group to have pilots plan through it, wait before it, and call for it.
const DOORS := preload("../level/source.gd").DOORS

const _PROTOCOL_VERSION := 1
const _BEFORE_THE_GAME := -1000

## The node that holds the level and the ships. Default: the nearest 3D or 2D node above this one.
@export var level: Node
## The collision layers that are solid to ships.
@export_flags_3d_physics var solid_layers := 0xFFFFFFFF
## Draws what every pilot is doing, and why, over the game.
@export var shows_reasons := false:
	set(value):
		shows_reasons = value
		if _session != null:
			_session.explains_all = value
## Has the local server record the flight, for [method open_debrief].
@export var records := false

@export_group("2D")
## Automatic goes by the level's node, or else by the first 2D or 3D node in it.
@export var dimensions := Dimensions.AUTOMATIC
## Sheets are in metres, and so is every argument whose name ends in a unit.
@export_range(0.01, 1000.0, 0.01, "or_greater", "hide_slider") var pixels_per_meter := 10.0

@export_group("Terrain on demand")
## Between the samples of the finest tiles, for [member terrain_height].
@export_range(1.0, 1000.0, 0.1, "suffix:m") var terrain_spacing_m := 50.0
## No ground is higher than this.
@export_custom(PROPERTY_HINT_NONE, "suffix:m") var terrain_highest_m := 8850.0

@export_group("Server")
## Empty for a local server of the game's own. Otherwise ws://HOST:PORT or wss://HOST:PORT, or
## several replicas with commas between them.
@export_placeholder("a local server") var address := "":
	set(value):
		address = value
		update_configuration_warnings()
## Lets the token go over ws:// beyond this computer, where a VPN or the like encrypts the way.
@export var link_is_encrypted := false
## Waits for each reply, so that a flight repeats exactly and can outrun real time. It is for tests
## and training: a game would stall while the server thinks.
@export var lockstep := false
## All of the pilots' randomness comes from this and from the ships' ids.
@export var random_seed := 0
## Commands older than this give way to the fallback: cease fire, and brake.
@export_range(0.01, 60.0, 0.01, "suffix:s") var fallback_after_s := 0.25
## Whether each problem is also a warning in the debugger.
@export var prints_problems := true

## For a server at [member address] that asks for one. It is not stored in the scene.
var token := "":
	set(value):
		token = value
		if _session != null:
			_session.connection.token = value
## For wss://. Default: the system's authorities are trusted.
var tls: TLSOptions
## For 3D ground that is too large to have colliders: [code]func(x: float, z: float) -> float[/code]
## gives its height, or NAN while that is not known yet. Set it before the first physics tick.
var terrain_height := Callable()
## How long the add-on took over the last physics tick.
var last_tick_usec := 0

var _session: _Session
var _reasons: _ReasonsView
var _recording := ""
# By the key of the ledger. They outlive a session, and may be set before it.
var _settings: Dictionary[Array, SortieProto.ChangePb] = {}
var _problems: Array[Array] = []


func _notification(what: int) -> void:
	if what == NOTIFICATION_ENTER_TREE and Engine.is_editor_hint():
		_Slips.watch(self)
	elif what == NOTIFICATION_ENTER_TREE:
		add_to_group(GROUP)
		process_physics_priority = _BEFORE_THE_GAME
	elif what == NOTIFICATION_EXIT_TREE and _session != null:
		_session.close()
		_session = null


func _physics_process(delta: float) -> void:
	if Engine.is_editor_hint():
		return
	var began_usec := Time.get_ticks_usec()
	if _session == null:
		_open()
	# A handler of any signal may take this node out of the tree.
	var session := _session
	session.receive()
	if not session.is_closed:
		_admit_ships()
	if not session.is_closed:
		session.tick(delta, lockstep)
		_show_reasons(session)
	_announce_problems()
	last_tick_usec = Time.get_ticks_usec() - began_usec


func _get_configuration_warnings() -> PackedStringArray:
	var slips := PackedStringArray()
	if address.is_empty() and _Programs.find(_Programs.SERVER).is_empty():
		slips.append("No pilot will fly: %s." % _Programs.advice(_Programs.SERVER))
	var fault := _Addresses.fault(address, token, link_is_encrypted)
	if not fault.is_empty():
		slips.append("No pilot will fly: %s." % fault)
	if records and not address.is_empty():
		slips.append("Only a local server records for this node. Give yours --record-dir.")
	if solid_layers == 0:
		slips.append("No layer is solid, so pilots will know of no wall.")
	if get_parent() != null:
		for sibling in get_parent().get_children():
			if sibling is SortieWorld and sibling != self and sibling.get(&"level") == level:
				slips.append("%s has the same level. Keep one world." % sibling.name)
	return slips


## Whether a server has the world now.
func has_server() -> bool:
	return _session != null and _session.connection.stream != null


## The local server's process, or -1.
func get_server_process_id() -> int:
	var server := _session.connection.local_server if _session != null else null
	return server.process_id if server != null else -1


## Below 1 while an overloaded server lets the pilots think less often.
func get_thinking_share() -> float:
	return _session.thinking_share if _session != null else 1.0


func get_ships() -> Array[SortieShip]:
	var ships: Array[SortieShip] = []
	if _session != null:
		ships.assign(_session.roster.ships.values())
	return ships


## The ship that an explanation or a radio call names, or null.
func find_ship(id: int) -> SortieShip:
	return _session.roster.find(id) if _session != null else null


## Changes to the level are noticed without this, but some take a while: a switched-off shape, a
## layer, a CSG shape's form, and the cells of a map. This has the next tick read a node afresh,
## with all below it.
func refresh_level(node: Node) -> void:
	if _session != null:
		_session.level.scan(node)


## Asks for every pilot's very latest memory, before saving. Await [signal memories_refreshed].
func refresh_memories() -> void:
	if _session == null:
		_open()
	_session.refresh_memories()


## Call this as you move everything by minus [param origin], to keep the player near zero.
func shift_origin(origin: Variant) -> void:
	var shift := _Space.vector_of(origin)
	if not shift.is_finite():
		push_error("shift_origin was given %s; give a finite Vector3 or Vector2" % [origin])
	elif _session != null:
		_session.shift_origin(shift)


## It holds both ways. Different teams are enemies until this says otherwise.
func set_relation(team: int, other_team: int, relation: SortieProto.Relation) -> void:
	var message := SortieProto.SetRelationPb.new()
	message.team = mini(team, other_team)
	message.other_team = maxi(team, other_team)
	message.relation = relation
	_keep(
		[_Omitted.RELATION, "", message.team << 32 | message.other_team], &"set_relation", message
	)


## 0 is night, and 1 is day. It matters to ships whose senses are eyes.
func set_daylight(daylight: float) -> void:
	var message := SortieProto.SetDaylightPb.new()
	message.daylight = clampf(daylight, 0.0, 1.0)
	_keep([&"daylight"], &"set_daylight", message)


## The wind and the altitude, for aircraft.
func set_air(air: SortieAir) -> void:
	_keep([&"air"], &"set_air", air)


## A territory, a cloud, a planet's gravity, a rally point, or a volume to keep in or out of. It
## replaces one of the same name.
func place_zone(zone: SortieZone) -> void:
	_keep([_Omitted.ZONE, zone.name, 0], &"place_zone", zone)


func remove_zone(zone_name: String) -> void:
	_remove(_Omitted.ZONE, zone_name, &"remove_zone", SortieProto.RemoveZonePb.new())


## It replaces one of the same name.
func place_airfield(airfield: SortieAirfield) -> void:
	_keep([_Omitted.AIRFIELD, airfield.name, 0], &"place_airfield", airfield)


func remove_airfield(airfield_name: String) -> void:
	_remove(
		_Omitted.AIRFIELD, airfield_name, &"remove_airfield", SortieProto.RemoveAirfieldPb.new()
	)


## The file that the flight is being recorded to, or nothing. Each break begins a new one.
func get_recording() -> String:
	return _recording


## Writes the debrief of the flight so far, while the game goes on. Await it for the page's path,
## which is empty after an error.
func write_debrief() -> String:
	if not records or _recording.is_empty():
		push_error("%s has no recording; turn on Records before the flight" % name)
		return ""
	const TIME_TO_REACH_THE_FILE_S := 0.2
	var tree := Engine.get_main_loop() as SceneTree
	await tree.create_timer(TIME_TO_REACH_THE_FILE_S, true, false, true).timeout
	return await _Debrief.write(_recording)


## Writes the debrief, and shows it in the browser.
func open_debrief() -> void:
	_Debrief.show(await write_debrief())


func _open() -> void:
	var root := _level_root()
	var is_flat := dimensions == Dimensions.TWO
	if dimensions == Dimensions.AUTOMATIC:
		is_flat = _Level.is_flat(root)
	var unit_m := 1.0 / pixels_per_meter if is_flat else 1.0
	_session = _Session.new(address.strip_edges(), _opening(unit_m, is_flat), unit_m, is_flat)
	_session.explains_all = shows_reasons
	_session.tiles.height_at = terrain_height
	_session.troubled.connect(_note_problem)
	_session.memories_refreshed.connect(memories_refreshed.emit)
	_session.roster.troubled.connect(_note_own_problem)
	_session.level.troubled.connect(_note_own_problem)
	_session.level.watch(root, solid_layers)
	var connection := _session.connection
	connection.token = token
	connection.tls = tls
	connection.link_is_encrypted = link_is_encrypted
	connection.record_dir = _Debrief.prepare_folder() if records and address.is_empty() else ""
	connection.began.connect(_note_server)
	connection.broke.connect(_note_break)
	connection.unreachable.connect(_note_lack_of_server)
	connection.failed.connect(_note_failure)
	for key in _settings:
		_session.ledger.send_and_keep(_Section.SETTINGS, key, _settings[key])


func _opening(unit_m: float, is_flat: bool) -> SortieProto.OpenPb:
	var open := SortieProto.OpenPb.new()
	open.protocol_version = _PROTOCOL_VERSION
	open.axes = SortieProto.AxesPb.new()
	open.axes.custom = SortieProto.AxesCustomPb.new()
	open.axes.custom.forward = SortieProto.AxesDirection.MINUS_Z
	open.axes.custom.right = SortieProto.AxesDirection.PLUS_X
	open.axes.custom.up = SortieProto.AxesDirection.PLUS_Y
	open.axes.custom.unit_m = unit_m
	if not is_flat:
		var down: Vector3 = ProjectSettings.get_setting("physics/3d/default_gravity_vector")
		var strength: float = ProjectSettings.get_setting("physics/3d/default_gravity")
		open.gravity = down * strength
	if terrain_height.is_valid() and not is_flat:
		open.terrain = SortieProto.TerrainPb.new()
		open.terrain.spacing_m = terrain_spacing_m
		open.terrain.highest_m = terrain_highest_m
	open.seed = random_seed
	open.pacing = SortieProto.Pacing.LOCKSTEP if lockstep else SortieProto.Pacing.REAL_TIME
	open.fallback_after_s = fallback_after_s
	open.keep_memories = true
	open.report_busy = true
	return open


func _level_root() -> Node:
	if is_instance_valid(level):
		return level
	# Above any plain nodes that only group it, such as one for a game's managers.
	var above := get_parent()
	while above != null and above is not Viewport:
		if above is Node3D or above is Node2D:
			return above
		above = above.get_parent()
	return get_parent()


func _admit_ships() -> void:
	if not get_tree().has_group(SortieShip.WAITING):
		return
	var newcomers: Array[SortieShip] = []
	for ship: SortieShip in get_tree().get_nodes_in_group(SortieShip.WAITING):
		if _is_nearest_world_to(ship):
			ship.remove_from_group(SortieShip.WAITING)
			newcomers.append(ship)
	_session.roster.add_all(newcomers)
	for ship in newcomers:
		if is_instance_valid(ship) and ship.is_in_world():
			ship.entered_world.emit()


# A ship outside every level belongs to the only world, if there is just one.
func _is_nearest_world_to(ship: SortieShip) -> bool:
	var worlds := get_tree().get_nodes_in_group(GROUP)
	var above := ship.get_parent()
	while above != null and worlds.size() > 1:
		for world: SortieWorld in worlds:
			if world._level_root() == above:
				return world == self
		above = above.get_parent()
	return worlds.size() == 1


func _show_reasons(session: _Session) -> void:
	if _reasons == null and not session.explained.is_empty() and not session.is_closed:
		_reasons = _ReasonsView.new(self)
		add_child(_reasons, false, INTERNAL_MODE_BACK)


func _keep(key: Array, field: StringName, message: Object) -> void:
	_settings[key] = SortieProto.ChangePb.new()
	_settings[key].set(field, message)
	if _session != null:
		_session.ledger.send_and_keep(_Section.SETTINGS, key, _settings[key])


func _remove(kind: _Omitted, named: String, field: StringName, message: Object) -> void:
	if not _settings.erase([kind, named, 0]):
		push_error('%s: nothing is named "%s"; place it first' % [field, named])
	elif _session != null:
		var change := SortieProto.ChangePb.new()
		message.set(&"name", named)
		change.set(field, message)
		_session.ledger.erase(_Section.SETTINGS, [kind, named, 0])
		_session.ledger.send(change)


func _note_server() -> void:
	var connection := _session.connection
	_recording = connection.stream.greeting.recording
	if not _recording.is_empty():
		_recording = connection.record_dir.path_join(_recording)
	connected.emit()


func _note_break(reason: String) -> void:
	_note_lack_of_server(reason)
	disconnected.emit(reason)


func _note_lack_of_server(reason: String) -> void:
	_note_own_problem(SortieProto.ProblemCode.CONNECTION_BROKE, null, reason)


func _note_failure(reason: String) -> void:
	push_error("Sortie: " + reason)
	failed.emit(reason)


func _note_own_problem(code: SortieProto.ProblemCode, node: Node, message: String) -> void:
	var problem := SortieProblem.new()
	problem.code = code
	problem.message = message
	_note_problem(problem, node)


# They wait for the tick's end, where a handler can do no harm.
func _note_problem(problem: SortieProblem, node: Node) -> void:
	_problems.append([problem, node])
	if prints_problems:
		var place := "%s: " % node.get_path() if node != null and node.is_inside_tree() else ""
		push_warning("Sortie: " + place + problem.message)


func _announce_problems() -> void:
	while not _problems.is_empty():
		var found: Array = _problems.pop_front()
		problem_found.emit(found[0], found[1] if is_instance_valid(found[1]) else null)
