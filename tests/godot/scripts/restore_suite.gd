extends "suite.gd"
## A local server that is killed or frozen, and saved games.

const _CORNERS := [Vector3(0, 0, -60), Vector3(60, 0, -60), Vector3(60, 0, 0), Vector3.ZERO]


func test_a_patrol_goes_on_from_where_it_was() -> void:
	var pilot := add_pilot(Vector3.ZERO)
	var order := pilot.patrol(_CORNERS, NAN, 2)
	var passed: Array[int] = []
	order.progressed.connect(passed.append)
	for count: int in [2, 5]:
		await until(func() -> bool: return passed.size() >= count, 40.0)
		await kill_server()
	await expect_outcome(order, Outcome.COMPLETED)
	expect_equal(passed.slice(0, 7), range(1, 8), "the points passed")


func test_ships_brake_while_the_server_is_frozen_and_it_is_replaced() -> void:
	var pilot := add_pilot(Vector3.ZERO)
	var order := pilot.go_to(Vector3(0.0, 0.0, -300.0))
	await run_for(3.0)
	var frozen := world.get_server_process_id()
	var speed_before := speed_of(pilot)
	send_signal(frozen, "STOP")
	world.lockstep = false
	await run_for(1.0)
	expect_equal(pilot.source, SortiePilot.Source.FALLBACK, "the source")
	await run_for(4.0)
	expect(speed_of(pilot) < 0.2 * speed_before, "it is still at %s m/s" % speed_of(pilot))
	world.lockstep = true
	await expect_outcome(order, Outcome.ARRIVED)
	expect_problem("silent")
	expect(world.get_server_process_id() != frozen, "it is on the frozen server")


func test_a_burst_of_ticks_is_not_taken_for_a_late_server() -> void:
	var pilot := add_pilot(Vector3.ZERO)
	pilot.go_to(Vector3(0.0, 0.0, -300.0))
	await run_for(1.0)
	var roster := world._session.roster
	var now_s := world._session.time_s
	for case: Array in [[0.33, 5, "PILOT"], [0.33, 150, "FALLBACK"], [0.9, 5, "FALLBACK"]]:
		roster.commands.hand_out(
			roster.ships, roster.revision, now_s + case[0] as float, case[1] as int
		)
		expect_equal(
			SortiePilot.Source.find_key(pilot.source), case[2], "the source for %s" % [case]
		)


func test_a_saved_pilot_remembers_an_enemy_that_it_can_no_longer_see() -> void:
	var sheet := hover_sheet()
	sheet.senses = SortieSenses.new()
	sheet.senses.range_m = 100.0
	sheet.senses.no_radio = true
	var pilot := _add_watcher(sheet)
	var target := add_target(Vector3(0.0, 0.0, -90.0))
	await run_for(1.0)
	(target.body as Node3D).position.z = -900.0
	await run_for(0.5)
	world.refresh_memories()
	await world.memories_refreshed
	var memory := pilot.save_memory()
	var id := pilot.id
	await kill_server()
	await run_for(0.5)
	expect_equal(pilot.explanation.target_id, target.id, "its target on a new server")
	for is_loaded: bool in [false, true]:
		pilot.body.free()
		pilot = _add_watcher(sheet)
		pilot.id = id
		if is_loaded:
			pilot.load_memory(memory)
		await run_for(0.5)
		expect_equal(pilot.explanation.target_id == target.id, is_loaded, "knowing the target")


func test_a_bad_memory_costs_only_itself() -> void:
	var pilot := add_pilot(Vector3.ZERO)
	var noise := "not a memory".to_utf8_buffer()
	for size: int in [noise.size(), 1 << 20]:
		noise.resize(size)
		pilot.load_memory(noise)
		await run_for(0.1)
		expect_equal(problems[0].code, SortieProto.ProblemCode.BAD_MEMORY, "the problem")
		expect_problem("memory")
	await expect_outcome(pilot.go_to(_CORNERS[0]), Outcome.ARRIVED)


func test_writes_a_debrief() -> void:
	world.records = true
	var pilot := add_pilot(Vector3.ZERO)
	pilot.body.name = "Kestrel"
	await expect_outcome(pilot.go_to(_CORNERS[0]), Outcome.ARRIVED)
	remove_child(world)
	# The server writes its file a little after the ticks.
	while FileAccess.get_size(world.get_recording()) < 10_000:
		await get_tree().process_frame
	var page := await world.write_debrief()
	expect(FileAccess.get_file_as_string(page).begins_with("<!"), "there is no page at " + page)
	world.free()


func _add_watcher(sheet: SortieVehicle) -> SortiePilot:
	var pilot := add_pilot(Vector3.ZERO)
	pilot.vehicle = sheet
	pilot.explains = true
	pilot.engage()
	return pilot
