extends Node
## The game with no player: two teams of hard pilots fight, and each fighter that is shot down is
## replaced. It prints what Godot saw as a line of JSON, and quits.
##
## godot --headless -- --trial [--ships=8] [--seconds=120] [--kill-at=SECONDS] [--seed=1]
## [--lockstep] [--record] [--drone]

const CostMeter := preload("cost_meter.gd")
const Dogfight := preload("dogfight.gd")
const Fighter := preload("fighter.gd")
const Shots := preload("shots.gd")

const _SQUAD_SIZE := 4
## Contacts nearer in time than this are one hit, and one that lasts counts again each second.
const _ONE_HIT_S := 0.5
const _LASTING_HIT_S := 1.0

var _options: Dictionary[String, float] = {
	"trial": 0.0, "ships": 8.0, "seconds": 120.0, "kill-at": INF, "seed": 1.0, "lockstep": 0.0,
	"record": 0.0, "drone": 0.0
}
var _game: Dogfight
var _time_s := 0.0
var _has_begun := false
var _killed_at_s := INF
var _recovery_s := INF
var _counts: Dictionary[String, float] = {
	"ship_minutes": 0.0, "wall_hits": 0.0, "metres": 0.0, "hits": 0.0, "hits_after_kill": 0.0,
	"kills": 0.0, "breaks": 0.0, "problems": 0.0, "fallback_ship_minutes": 0.0
}
# By fighter: when it last touched the city, and when that last counted.
var _touches: Dictionary[int, Vector2] = {}
var _meter: CostMeter
var _drone: RigidBody3D


func _ready() -> void:
	_game = get_parent() as Dogfight
	if not _read_options():
		get_tree().quit(2)
		return
	var world := _game.world
	_meter = CostMeter.new(world)
	add_child(_meter)
	world.lockstep = _options["lockstep"] > 0.0
	world.records = _options["record"] > 0.0
	world.random_seed = int(_options["seed"])
	world.connected.connect(_on_connected)
	world.disconnected.connect(_count.bind("breaks").unbind(1))
	world.problem_found.connect(_on_problem)
	world.failed.connect(get_tree().quit.bind(1).unbind(1))
	_game.city.layout = int(_options["seed"])
	(_game.get_node("Shots") as Shots).landed.connect(_on_landed)
	for team: int in [Dogfight.BLUE, Dogfight.RED]:
		var squad: SortieSquad
		for i in int(_options["ships"]):
			if i % _SQUAD_SIZE == 0:
				squad = SortieSquad.new()
				add_child(squad)
			_launch(team, squad)
	if _options["drone"] > 0.0:
		_add_drone.call_deferred()


func _physics_process(delta: float) -> void:
	if not _has_begun:
		return
	_time_s += delta
	if _drone != null:
		_count("drone_metres", _drone.linear_velocity.length() * delta)
	var has_commands := false
	for fighter in Fighter.all(get_tree()):
		_watch(fighter, delta)
		has_commands = has_commands or fighter.pilot.source == SortiePilot.Source.PILOT
	if _counts["breaks"] > 0 and _game.world.has_server() and has_commands:
		_recovery_s = minf(_recovery_s, _time_s - _killed_at_s)
	if _time_s >= _options["kill-at"] and _killed_at_s == INF:
		_killed_at_s = _time_s
		_kill(_game.world.get_server_process_id())
	if _time_s >= _options["seconds"]:
		_report()
		set_physics_process(false)
		get_tree().quit()


# Not OS.kill, which would collect the process behind the add-on's back.
func _kill(process_id: int) -> void:
	if OS.get_name() == "Windows":
		OS.execute("taskkill", ["/F", "/PID", process_id])
	elif process_id > 0:
		OS.execute("sh", ["-c", "kill -KILL %d" % process_id])


func _read_options() -> bool:
	for argument in OS.get_cmdline_user_args():
		var option := argument.trim_prefix("--").get_slice("=", 0)
		var value := argument.get_slice("=", 1) if "=" in argument else "1"
		if not _options.has(option) or not value.is_valid_float():
			printerr(argument, " is unknown; use --NAME=NUMBER with one of ", _options.keys())
			return false
		_options[option] = value.to_float()
	return true


func _add_drone() -> void:
	_counts.merge({"drone_metres": 0.0, "drone_contacts": 0.0})
	_drone = _game.launch_drone()
	_drone.body_entered.connect(_count.bind("drone_contacts").unbind(1))


func _launch(team: int, squad: SortieSquad) -> void:
	var fighter := _game.launch(team, "hard", squad)
	fighter.destroyed.connect(_on_destroyed.bind(team, squad).unbind(1))
	if squad.get_orders().is_empty():
		squad.engage()


func _watch(fighter: Fighter, delta: float) -> void:
	_count("ship_minutes", delta / 60.0)
	_count("metres", fighter.linear_velocity.length() * delta)
	if fighter.pilot.source == SortiePilot.Source.FALLBACK:
		_count("fallback_ship_minutes", delta / 60.0)
	if _game.city not in fighter.get_colliding_bodies():
		return
	var last: Vector2 = _touches.get(fighter.get_instance_id(), -Vector2.INF)
	if _time_s - last.x >= _ONE_HIT_S or _time_s - last.y >= _LASTING_HIT_S:
		_count("wall_hits")
		print("%s hit a wall at %.2f s, at %s" % [fighter.name, _time_s, fighter.position])
		last.y = _time_s
	_touches[fighter.get_instance_id()] = Vector2(_time_s, last.y)


func _report() -> void:
	var figures: Dictionary[String, Variant] = {}
	figures.assign(_counts)
	figures["wall_hits_per_ship_minute"] = _counts["wall_hits"] / _counts["ship_minutes"]
	figures["mean_speed_mps"] = _counts["metres"] / _counts["ship_minutes"] / 60.0
	if is_finite(_recovery_s):
		figures["recovery_s"] = _recovery_s
	figures["tick_mean_ms"] = _meter.mean_ms()
	var shares: Dictionary[String, float] = {"p10": 0.1, "median": 0.5, "p90": 0.9}
	for label in shares:
		figures["tick_%s_ms" % label] = _meter.percentile_ms(shares[label])
	print("trial ", JSON.stringify(figures))


func _count(what: String, amount := 1.0) -> void:
	_counts[what] += amount


func _on_connected() -> void:
	_has_begun = true
	print("server ", _game.world.get_server_process_id())


func _on_problem(problem: SortieProblem, _node: Node) -> void:
	const PASSING := [SortieProto.ProblemCode.CONNECTION_BROKE, SortieProto.ProblemCode.OVERLOADED]
	if problem.code not in PASSING:
		_count("problems")


func _on_landed() -> void:
	_count("hits")
	if _time_s > _killed_at_s + _recovery_s + 1.0:
		_count("hits_after_kill")


func _on_destroyed(team: int, squad: SortieSquad) -> void:
	_count("kills")
	_launch(team, squad)
