extends RefCounted
## The ships of one world, and what the server is told of their coming, going and changing.

signal troubled(code: SortieProto.ProblemCode, node: Node, message: String)

const _Code := SortieProto.ProblemCode
const _Commands := preload("commands.gd")
const _Definitions := preload("definitions.gd")
const _Ledger := preload("../link/ledger.gd")
const _Level := preload("../level/level.gd")
const _Memories := preload("memories.gd")
const _OrderDesk := preload("../orders/order_desk.gd")
const _Reports := preload("reports.gd")
const _Slips := preload("../ships/slips.gd")
const _Squads := preload("squads.gd")

var ships: Dictionary[int, SortieShip] = {}
## Goes up whenever a list of ships that was made before is out of date.
var revision := 0
var commands: _Commands
var definitions: _Definitions
var desk: _OrderDesk
var level: _Level
var memories: _Memories
var reports := _Reports.new()
var squads: _Squads

var _ledger: _Ledger
var _unit_m: float
var _is_flat: bool
var _next_id := 1
var _with_news: Dictionary[SortieShip, bool] = {}
var _with_targets: Dictionary[SortieShip, bool] = {}


func _init(
	ledger: _Ledger, its_level: _Level, unit_m: float, is_flat: bool, fallback_after_s: float
) -> void:
	level = its_level
	_ledger = ledger
	_unit_m = unit_m
	_is_flat = is_flat
	commands = _Commands.new(fallback_after_s)
	definitions = _Definitions.new(ledger)
	desk = _OrderDesk.new(ledger)
	memories = _Memories.new(ledger)
	squads = _Squads.new(ledger, desk)
	desk.refused.connect(_refuse)
	squads.refused.connect(_refuse)


func find(id: int) -> SortieShip:
	return ships.get(id)


## The id of a body or a ship, or none.
func id_of(node: Node) -> int:
	var ship := SortieShip.of(node)
	return ship.id if ship != null and ship._roster == self else SortieProto.NONE


## Those that bring their own ids have first claim to them.
func add_all(newcomers: Array[SortieShip]) -> void:
	for ship in newcomers:
		_next_id = maxi(_next_id, ship.id + 1)
	for ship in newcomers:
		_add(ship)


func remove(ship: SortieShip, destroyed: bool) -> void:
	var change := SortieProto.ChangePb.new()
	change.remove = SortieProto.RemovePb.new()
	change.remove.ship_id = ship.id
	change.remove.destroyed = destroyed
	_ledger.send(change)
	ship._is_destroyed = ship._is_destroyed or destroyed
	drop(ship)


## Forgets a ship that the server does not have.
func drop(ship: SortieShip) -> void:
	_release(ship)
	desk.note_removed(ship)
	for chaser: SortieShip in _with_targets.keys():
		for setting: SortieShip._Setting in chaser._settings.values():
			if setting.target == ship and setting.field == &"attach":
				chaser.attach_to(null)
			elif setting.target == ship:
				chaser.set_target(null)


## The ships wait for another world.
func close() -> void:
	for ship: SortieShip in ships.values():
		_release(ship)
		ship.add_to_group(SortieShip.WAITING)
	squads.close()


func note_news(ship: SortieShip) -> void:
	_with_news[ship] = true


## Sends what has been set since the last tick, in the order that the server needs.
func flush() -> void:
	squads.flush()
	desk.flush()
	if _with_news.is_empty():
		return
	for ship in _with_news:
		for key in ship._settings:
			_send_setting(ship, key)
		var pilot := ship as SortiePilot
		if pilot != null and pilot._has_memory_to_load and not memories.send(pilot):
			troubled.emit(_Code.BAD_MEMORY, ship, "that is too long to be a memory")
	_with_news.clear()


func teleport(ship: SortieShip) -> void:
	var change := SortieProto.ChangePb.new()
	change.teleport = SortieProto.TeleportPb.new()
	change.teleport.ship_id = ship.id
	_ledger.send(change)
	ship._body.forget()
	if ship is SortiePilot:
		_drop_commands(ship as SortiePilot)
		memories.note_teleport(ship as SortiePilot, change)


func hand_over(pilot: SortiePilot) -> void:
	var is_players := pilot.flown_by == SortiePilot.FlownBy.PLAYER
	var change := SortieProto.ChangePb.new()
	change.hand_over = SortieProto.HandOverPb.new()
	change.hand_over.ship_id = pilot.id
	change.hand_over.flown_by = (
		SortieProto.FlownBy.HOST if is_players else SortieProto.FlownBy.SORTIE
	)
	_ledger.send(change)
	pilot._spawn.flown_by = change.hand_over.flown_by
	pilot._hand_over_tick = _ledger.next_tick
	_ledger.keep(_Ledger._Section.SHIPS, pilot.id, _spawn_of(pilot))
	_drop_commands(pilot)
	memories.forget(pilot)
	for key: String in pilot._settings.keys():
		if pilot._settings[key].field == &"set_target":
			_ledger.erase(pilot._settings[key].section, [pilot.id, key])
			pilot._settings.erase(key)


## A ship spawns with a preset, so that a doctrine which a server refuses does not cost the ship.
func set_doctrine(pilot: SortiePilot) -> void:
	var change := SortieProto.ChangePb.new()
	change.set_doctrine = SortieProto.SetDoctrinePb.new()
	change.set_doctrine.ship_id = pilot.id
	change.set_doctrine.doctrine = _doctrine_of(pilot)
	_ledger.send_and_keep(_Ledger._Section.SHIP_SETTINGS, pilot.id, change)


func _add(ship: SortieShip) -> void:
	var slips := _Slips.fatal(ship)
	if slips.is_empty() and (ship.body is Node2D) != _is_flat:
		slips.append("Its world is %s, and it is not." % ("2D" if _is_flat else "3D"))
	if not slips.is_empty():
		_refuse(ship, "it stays out of the world. " + " ".join(slips))
		return
	if ships.has(ship.id):
		troubled.emit(
			_Code.REPEATED_ID, ship, "another ship has id %d, so it gets a new one" % ship.id
		)
	if ship.id <= 0 or ships.has(ship.id):
		ship.id = _next_id
		_next_id += 1
	var hull := ship._prepare(_unit_m)
	ship._spawn.vehicle = definitions.vehicle_name(ship._sheet(), hull)
	ship._spawn.ship_id = ship.id
	ship._spawn_tick = _ledger.next_tick
	ship._roster = self
	ships[ship.id] = ship
	revision += 1
	var pilot := ship as SortiePilot
	if pilot != null:
		pilot._spawn.doctrine = pilot.skill
		pilot._hand_over_tick = _ledger.next_tick
		_drop_commands(pilot)
		memories.forget(pilot)
		desk.attach(pilot._book, self)
	_ledger.send_and_keep(_Ledger._Section.SHIPS, ship.id, _spawn_of(ship))
	if ship.has_exact_hull and ship.body is CollisionObject3D:
		level.add_hull(ship.id, ship.body as CollisionObject3D, ship._fit().in_body)
	if pilot != null and pilot.doctrine != null:
		set_doctrine(pilot)
	squads.enrol(ship)
	note_news(ship)
	ship._enter()


func _release(ship: SortieShip) -> void:
	squads.discharge(ship)
	level.remove_hull(ship.id)
	if ship is SortiePilot:
		desk.detach((ship as SortiePilot)._book)
		memories.forget(ship as SortiePilot)
	for key in ship._settings:
		ship._settings[key].is_sent = false
		_ledger.erase(ship._settings[key].section, [ship.id, key])
	_ledger.erase(_Ledger._Section.SHIP_SETTINGS, ship.id)
	_ledger.erase(_Ledger._Section.SHIPS, ship.id)
	ships.erase(ship.id)
	_with_news.erase(ship)
	_with_targets.erase(ship)
	revision += 1
	ship._leave()
	ship._roster = null
	ship._body = null


func _send_setting(ship: SortieShip, key: String) -> void:
	var setting := ship._settings[key]
	if setting.is_sent:
		return
	setting.is_sent = true
	setting.message.set(&"ship_id", ship.id)
	if setting.field in [&"set_target", &"attach"]:
		var has_other := is_instance_valid(setting.target)
		var other_id := id_of(setting.target) if has_other else SortieProto.NONE
		setting.message.set(&"parent_id" if setting.field == &"attach" else &"target_id", other_id)
		_with_targets[ship] = true
	var change := SortieProto.ChangePb.new()
	change.set(setting.field, setting.message)
	_ledger.send_and_keep(setting.section, [ship.id, key], change)


func _drop_commands(pilot: SortiePilot) -> void:
	pilot._first_tick = _ledger.next_tick
	pilot._forget_commands()
	revision += 1


func _doctrine_of(pilot: SortiePilot) -> String:
	if pilot.doctrine == null:
		return pilot.skill
	var faults := pilot.doctrine.faults()
	if faults.is_empty():
		return definitions.doctrine_name(pilot.doctrine)
	_refuse(pilot, "it flies without its doctrine, whose " + ", and ".join(faults))
	return pilot.skill


func _refuse(node: Node, fault: String) -> void:
	troubled.emit(_Code.BAD_VALUE, node, fault)


static func _spawn_of(ship: SortieShip) -> SortieProto.ChangePb:
	var change := SortieProto.ChangePb.new()
	change.spawn = ship._spawn
	return change
