extends "suite.gd"
## The demo, played through its keys.

const Dogfight := preload("res://demo/dogfight.gd")
const Fighter := preload("res://demo/fighter.gd")
const Player := preload("res://demo/player.gd")

var _game: Dogfight
var _player: Player


func _ready() -> void:
	world.free()
	_game = (load("res://demo/dogfight.tscn") as PackedScene).instantiate() as Dogfight
	_player = _game.get_node("Player") as Player
	world = _game.get_node("SortieWorld") as SortieWorld
	world.lockstep = true
	world.records = false
	world.problem_found.connect(problems.append.unbind(1))
	add_child(_game)


func test_the_player_takes_the_controls_and_calls_the_squad() -> void:
	await run_for(0.2)
	var fighter := _player.fighter
	var start := fighter.position
	await _hold(KEY_ENTER, 0.1)
	await _hold(KEY_2, 0.1)
	await _hold(KEY_W, 1.5)
	expect(start.z - fighter.position.z > 15.0, "W did not fly it ahead")
	await _hold(KEY_RIGHT, 0.5)
	expect(fighter.basis.z.x < -0.3, "the right arrow did not turn it right")
	expect_equal(_player.squad.get_orders()[0].kind, &"cover_me", "the squad's order")
	await _hold(KEY_R, 0.2)
	await _hold(KEY_ESCAPE, 0.5)
	expect(fighter.pilot.explanation != null, "its own pilot is not back, with reasons")


func test_a_wave_that_is_shot_down_brings_a_larger_one() -> void:
	await run_for(0.2)
	var reds := _game._fighters_of(Dogfight.RED)
	for red in reds:
		for hit in red.toughness:
			red.take_hit(_player.fighter)
	await run_for(5.0)
	var next := _game._fighters_of(Dogfight.RED)
	expect_equal(next.size(), reds.size() + 1, "the next wave")
	expect(next[0].linear_velocity.length() > 5.0, "it does not attack")


func test_the_game_begins_again_when_the_squad_is_lost() -> void:
	await _hold(KEY_ENTER, 0.2)
	for i in 4:
		var fighter := _player.fighter
		for hit in fighter.toughness:
			fighter.take_hit(null)
		await run_for(0.1)
	await run_for(5.0)
	expect_equal(Fighter.all(get_tree()).size(), 9, "the number of fighters")
	expect_equal(_player.fighter.pilot.flown_by, SortiePilot.FlownBy.PLAYER, "who flies")


func _hold(key: Key, seconds: float) -> void:
	for is_down: bool in [true, false]:
		var event := InputEventKey.new()
		event.physical_keycode = key
		event.pressed = is_down
		Input.parse_input_event(event)
		await run_for(seconds if is_down else 0.05)
