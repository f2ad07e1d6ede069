extends Node3D
## The game: the player leads Blue squad against Red. Each wave of Red is larger or better than the
## last. With `-- --trial`, the game flies itself instead; see trial.gd.

const ChaseCamera := preload("chase_camera.gd")
const City := preload("city.gd")
const Drone := preload("drone.gd")
const Explosion := preload("explosion.gd")
const Fighter := preload("fighter.gd")
const Hud := preload("hud.gd")
const Player := preload("player.gd")
const Shots := preload("shots.gd")
const Trial := preload("trial.gd")

const BLUE := 1
const RED := 2
const _DRONE := preload("drone.tscn")
const _FIGHTER := preload("fighter.tscn")
const _BLUE_SHIPS := 4
const _PLAYERS_TOUGHNESS := 80
const _WAVE_SKILLS: Array[String] = ["easy", "medium", "medium", "hard", "hard", "ace"]
const _PAUSE_BETWEEN_WAVES_S := 4.0

var _wave := 0
var _is_between_waves := false
var _launched: Dictionary[int, int] = {BLUE: 0, RED: 0}

@onready var world: SortieWorld = $SortieWorld
@onready var city: City = $City
@onready var _squads: Dictionary[int, SortieSquad] = {BLUE: $Blue, RED: $Red}
@onready var _shots: Shots = $Shots
@onready var _camera: ChaseCamera = $Camera
@onready var _player: Player = $Player
@onready var _hud: Hud = $Overlay/Hud


func _ready() -> void:
	_hud.player = _player
	_player.squad = _squads[BLUE]
	_player.world = world
	_player.announced.connect(_hud.add_message)
	world.failed.connect(_hud.show_failure)
	world.disconnected.connect(_hud.add_message)
	if "--trial" in OS.get_cmdline_user_args():
		add_child(Trial.new())
	else:
		_begin_wave()
		launch_drone()


## Starts a fighter at its team's end of the city.
func launch(team: int, skill: String, squad: SortieSquad) -> Fighter:
	var fighter := _FIGHTER.instantiate() as Fighter
	_launched[team] += 1
	fighter.name = "%s %d" % ["Blue" if team == BLUE else "Red", _launched[team]]
	fighter.transform = city.free_start(team == BLUE, Fighter.all(get_tree()))
	fighter.shots = _shots
	fighter.pilot.team = team
	fighter.pilot.skill = skill
	fighter.pilot.squad = squad
	fighter.pilot.radio_called.connect(_hud.add_radio_call.bind(fighter))
	fighter.destroyed.connect(_on_destroyed.bind(fighter))
	add_child(fighter)
	if team == BLUE and not is_instance_valid(_player.fighter):
		_seat_player(fighter)
	return fighter


func launch_drone() -> Drone:
	var drone := _DRONE.instantiate() as Drone
	drone.position = City.STREET_END
	drone.turns_at = City.STREET_END * Vector3(1.0, 1.0, -1.0)
	add_child(drone)
	return drone


func _begin_wave() -> void:
	_is_between_waves = false
	var skill := _WAVE_SKILLS[mini(_wave, _WAVE_SKILLS.size() - 1)]
	_wave += 1
	for fighter in _fighters_of(BLUE):
		fighter.pilot.health = 1.0
	for i in _BLUE_SHIPS - _fighters_of(BLUE).size():
		launch(BLUE, "medium", _squads[BLUE])
	for i in mini(_BLUE_SHIPS + _wave, 2 * _BLUE_SHIPS):
		launch(RED, skill, _squads[RED])
	for team in _squads:
		_squads[team].engage()
	_hud.wave = _wave
	_hud.show_banner("Wave %d: %d %s pilots" % [_wave, _fighters_of(RED).size(), skill])


func _seat_player(fighter: Fighter) -> void:
	_player.fighter = fighter
	_camera.follow(fighter)
	if fighter != null and _wave > 0:
		fighter.toughness = _PLAYERS_TOUGHNESS


func _on_destroyed(by: Fighter, fighter: Fighter) -> void:
	add_child(Explosion.new(fighter.global_position, fighter.linear_velocity))
	_hud.add_message(
		"%s shot down %s" % [by.name, fighter.name] if by else fighter.name + " is down"
	)
	if by != null and by == _player.fighter and fighter.pilot.team == RED:
		_hud.kills += 1
	var comrades := _fighters_of(fighter.pilot.team)
	if fighter == _player.fighter:
		_seat_player(null if comrades.is_empty() else comrades[0])
	if comrades.is_empty() and _wave > 0 and not _is_between_waves:
		_end_wave(fighter.pilot.team == RED)


func _end_wave(is_won: bool) -> void:
	_is_between_waves = true
	_hud.show_banner("The sky is yours" if is_won else "Blue squad is lost")
	await get_tree().create_timer(_PAUSE_BETWEEN_WAVES_S, false, true).timeout
	if not is_won:
		_wave = 0
		_hud.kills = 0
		for fighter in _fighters_of(RED):
			fighter.free()
	_begin_wave()


func _fighters_of(team: int) -> Array[Fighter]:
	return Fighter.all(get_tree()).filter(func(it: Fighter) -> bool: return it.pilot.team == team)
