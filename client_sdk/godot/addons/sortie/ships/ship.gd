@tool
@icon("../icons/ship.svg")
class_name SortieShip
extends Node
## Tells the pilots of a ship that the game moves itself, such as the player's.
##
## Make it a child of the body. Pilots see the ship, avoid it, and attack it or fly with it, as its
## [member team] says. A missile or a ground vehicle is a ship whose [member vehicle] says so.

## The world has taken the ship in, and [member id] is set.
signal entered_world

## Which way the body faces.
enum Nose {
	## -Z in 3D, and +X in 2D.
	USUAL,
	## +Z in 3D, as imported models do, and -X in 2D.
	BACKWARDS,
	## Up the screen, in 2D only.
	UP,
}

const _Bodies := preload("bodies.gd")
const _Drive := preload("drive.gd")
const _HullFit := preload("hull_fit.gd")
const _Roster := preload("../world/roster.gd")
const _Section := preload("../link/ledger.gd")._Section
const _Slips := preload("slips.gd")
const _LevelSource := preload("../level/source.gd")
const _Space := preload("../world/space.gd")

## The group of ships that no world has taken in yet.
const WAITING := &"_sortie_waiting"

const _PATIENCE_S := 1.0
const _MOST_WEAPONS := 32
const _SHARE_STEP := 0.001

## Different teams are enemies, unless [method SortieWorld.set_relation] says otherwise. Team 0 is
## neutral.
@export_range(0, 16, 1, "or_greater") var team := 1:
	set(value):
		if team != value:
			team = value
			_enter_again()
## What it can do. Its hull comes from the body's collision shapes, unless the sheet has one. After
## changing a sheet or those shapes in a running game, assign the sheet again.
@export var vehicle: SortieVehicle:
	set(value):
		vehicle = value
		_enter_again()
## Default: the nearest [SortieSquad] above it in the tree, if there is one.
@export var squad: SortieSquad:
	set(value):
		squad = value
		if _roster != null:
			_roster.squads.enrol(self)
@export var nose := Nose.USUAL:
	set(value):
		nose = value
		_enter_again()
## For a large ship in 3D: those of under half its size go by its collision shapes as they are, and
## not by the box round them. They can then fly along it and into its bays.
@export var has_exact_hull := false:
	set(value):
		has_exact_hull = value
		_enter_again()
## Its number in recordings and memories. With 0, the world gives it the next that is free. A saved
## game must give each ship the number that it had, before the ship enters the world.
@export var id := 0:
	set(value):
		if _roster != null and value != id:
			push_error("%s is in the world already, so its id cannot change" % get_path())
		else:
			id = value

## The node that moves, which is the parent.
var body: Node:
	get:
		return get_parent()
## 0 to 1. Pilots take cover when they are hurt, and prefer targets that are.
var health := 1.0:
	set(value):
		if health != clampf(value, 0.0, 1.0):
			health = clampf(value, 0.0, 1.0)
			var message := SortieProto.SetHealthPb.new()
			message.health = health
			_tell(_Section.SHIP_SETTINGS, &"set_health", 0, message)
## What is left, 0 to 1. A pilot that has an airfield turns back in time.
var fuel := 1.0:
	set(value):
		fuel = clampf(value, 0.0, 1.0)
		if absf(fuel - _told_fuel) >= _SHARE_STEP or (fuel == 0.0 and _told_fuel > 0.0):
			_told_fuel = fuel
			var message := SortieProto.SetFuelPb.new()
			message.share = fuel
			_tell(_Section.SHIP_SETTINGS, &"set_fuel", 0, message)
## For an aircraft, or a rotorcraft that a script moves: whether a wheel or a skid is on the ground.
var on_ground := false

# The rest is shared with the world's roster.
var _roster: _Roster
var _body: _Drive
var _spawn: SortieProto.SpawnPb
var _spawn_tick := 0
var _weapons_ready := -1
var _reports_readiness := false
var _settings: Dictionary[String, _Setting] = {}
var _told_fuel := 1.0
var _is_destroyed := false


## The ship of a body, or the ship itself. Null if it is neither.
static func of(node: Node) -> SortieShip:
	if node == null or node is SortieShip:
		return node as SortieShip
	for child in node.get_children():
		if child is SortieShip:
			return child as SortieShip
	return null


func _notification(what: int) -> void:
	if Engine.is_editor_hint():
		if what == NOTIFICATION_ENTER_TREE:
			_Slips.watch(self)
	elif what == NOTIFICATION_ENTER_TREE:
		_is_destroyed = false
		add_to_group(WAITING)
		body.add_to_group(_LevelSource.SHIP_BODIES)
		get_tree().create_timer(_PATIENCE_S, false, true).timeout.connect(_complain_if_waiting)
	elif what == NOTIFICATION_EXIT_TREE:
		body.remove_from_group(_LevelSource.SHIP_BODIES)
		if _roster != null:
			_roster.remove(self, _is_destroyed or health == 0.0)


func _get_configuration_warnings() -> PackedStringArray:
	return _Slips.of_ship(self) + _Slips.fatal(self)


func is_in_world() -> bool:
	return _roster != null


## Takes the ship out of the world as destroyed, and leaves the body as a wreck. A ship that leaves
## the tree with no [member health] counts as destroyed too.
func destroy() -> void:
	_is_destroyed = true
	remove_from_group(WAITING)
	if is_inside_tree():
		body.remove_from_group(_LevelSource.SHIP_BODIES)
	if _roster != null:
		_roster.remove(self, true)


## Call this when you move the body to somewhere else. It keeps its orders.
func report_teleport() -> void:
	if _roster != null:
		_roster.teleport(self)


## Pilots dodge sooner when they hear of shots. Both are the round's, as it leaves the muzzle.
func report_shot(position: Variant, velocity: Variant) -> void:
	if _roster != null:
		_roster.reports.add_shot(id, _Space.vector_of(position), _Space.vector_of(velocity))


## This ship has been hit, by that body or ship if it is known.
func report_hit(shooter: Node = null) -> void:
	if _roster != null:
		_roster.reports.add_hit(id, _roster.id_of(shooter))


## The hull has touched something. A rigid body with [code]contact_monitor[/code] says so itself.
func report_contact(other: Node = null) -> void:
	if _roster != null:
		_roster.reports.add_contact(id, _roster.id_of(other))


## A pilot fires a weapon only while it is ready, as all are at first. Leave quick reloads out.
func set_weapon_ready(weapon: int, is_ready: bool) -> void:
	if weapon < 0 or weapon >= _MOST_WEAPONS:
		push_error("%s has no weapon %d; count from 0 in the sheet's list" % [name, weapon])
	elif is_ready:
		_weapons_ready |= 1 << weapon
	else:
		_weapons_ready &= ~(1 << weapon)
		if not _reports_readiness and _roster != null:
			_roster.revision += 1
		_reports_readiness = true


## What is left for a weapon, 0 to 1.
func set_ammunition(weapon: int, share: float) -> void:
	var message := SortieProto.SetAmmunitionPb.new()
	message.weapon = weapon
	message.share = clampf(share, 0.0, 1.0)
	_tell(_Section.AMMUNITION, &"set_ammunition", weapon, message)


## What gives the ship away to eyes in the dark.
func set_glow(lights: bool, burning: bool) -> void:
	var message := SortieProto.SetGlowPb.new()
	message.lights = lights
	message.burning = burning
	_tell(_Section.SHIP_SETTINGS, &"set_glow", 0, message)


## Overrides a whole team's senses, for the game's own fog of war or cloaking.
func set_visibility(to_team: int, visibility: SortieProto.Visibility) -> void:
	var message := SortieProto.SetVisibilityPb.new()
	message.team = to_team
	message.visibility = visibility
	_tell(_Section.SHIP_SETTINGS, &"set_visibility", to_team, message)


## What a missile or a player is going for: a body, a ship, or null.
func set_target(target: Node) -> void:
	var message := SortieProto.SetTargetPb.new()
	_tell(_Section.SHIP_SETTINGS, &"set_target", 0, message, SortieShip.of(target))


## Makes it a part of another body or ship, such as a turret that can be shot off. The two do not
## avoid each other. With null it is free again.
func attach_to(parent: Node) -> void:
	_tell(_Section.SHIP_SETTINGS, &"attach", 0, SortieProto.AttachPb.new(), SortieShip.of(parent))


func _sheet() -> SortieVehicle:
	return vehicle if vehicle != null else SortieVehicle.new()


func _fit() -> _HullFit:
	var turns: Array[float] = [0.0, PI, 0.0]
	if body is Node2D:
		turns = [-PI / 2.0, PI / 2.0, 0.0]
	return _HullFit.new(body, Basis(Vector3.UP, turns[nose]))


# Fills in the spawn. Returns the hull that its sheet lacks, or null.
func _prepare(unit_m: float) -> SortieHull:
	var fit := _fit()
	_body = _Bodies.body_for(body, fit.in_body)
	_spawn = SortieProto.SpawnPb.new()
	_spawn.team = maxi(team, 0)
	_spawn.flown_by = SortieProto.FlownBy.HOST
	# A name holds 256 bytes, and a character up to four.
	_spawn.name = body.name.left(64)
	return fit.hull(unit_m) if _sheet().hull == null else null


func _enter() -> void:
	if body is RigidBody3D or body is RigidBody2D:
		if not body.is_connected(&"body_entered", report_contact):
			body.connect(&"body_entered", report_contact)


func _leave() -> void:
	if body.has_signal(&"body_entered") and body.is_connected(&"body_entered", report_contact):
		body.disconnect(&"body_entered", report_contact)


func _enter_again() -> void:
	if Engine.is_editor_hint():
		update_configuration_warnings()
		return
	if _roster != null:
		_roster.remove(self, false)
	if is_inside_tree() and not _is_destroyed:
		add_to_group(WAITING)


func _tell(
	section: _Section, field: StringName, index: int, message: Object, target: SortieShip = null
) -> void:
	var setting := _Setting.new()
	setting.section = section
	setting.field = field
	setting.message = message
	setting.target = target
	_settings["%s %d" % [field, index]] = setting
	if _roster != null:
		_roster.note_news(self)


func _complain_if_waiting() -> void:
	if is_inside_tree() and is_in_group(WAITING) and not get_tree().has_group(SortieWorld.GROUP):
		push_warning("%s is in no world; add a SortieWorld to the level" % get_path())


## A change about this ship that stands until another replaces it.
class _Setting:
	var section: _Section
	var field: StringName
	var message: Object
	var target: SortieShip
	var is_sent := false
