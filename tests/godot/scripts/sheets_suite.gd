extends "suite.gd"
## The codec, sheets as resources, and the slips that the editor shows.


func test_writes_known_bytes() -> void:
	var spawn := SortieProto.SpawnPb.new()
	spawn.ship_id = 300
	spawn.name = "é"
	spawn.hull_scale = 0.0
	expect_equal(spawn.to_bytes().hex_encode(), "08ac022a02c3a93d00000000", "a spawn")
	var remove := SortieProto.RemovePb.new()
	remove.ship_id = -2
	expect_equal(remove.to_bytes().hex_encode(), "08feffffffffffffffff01", "a 64-bit id")


func test_skips_unknown_fields_and_notices_a_cut_frame() -> void:
	# Tick 7; fields 100 to 103, one of each wire type; and commands with fire 1 and 300.
	var frame := "0807a00605a9060000000000000000b206024142bd060000000012054a0301ac02".hex_decode()
	var reply := SortieProto.ReplyPb.read(SortieProto._Reader.new(frame), frame.size())
	expect_equal([reply.tick, reply.commands.fire], [7, PackedInt64Array([1, 300])], "the reply")
	for size in frame.size():
		var reader := SortieProto._Reader.new(frame.slice(0, size))
		SortieProto.ReplyPb.read(reader, size)
		expect_equal(reader.is_damaged, size not in [0, 2, 5, 15, 20, 26], "damage at %d" % size)


func test_an_override_is_saved_even_if_it_is_zero_or_the_default() -> void:
	var doctrine := SortieDoctrine.new()
	doctrine.preset = "easy"
	doctrine.think_hz = 8.0
	doctrine.tactics_mobility = 0.0
	doctrine.teamwork_covers_leader = false
	ResourceSaver.save(doctrine, "user://doctrine.tres")
	var loaded := load("user://doctrine.tres") as SortieDoctrine
	var values := [loaded.think_hz, loaded.tactics_mobility, loaded.teamwork_covers_leader]
	expect_equal(values + [loaded.tactics_standoff], [8.0, 0.0, false, null], "what was loaded")
	var bytes := "0a0465617379" + "1500000041" + "32050d00000000" + "52022000"
	expect_equal(loaded.to_bytes().hex_encode(), bytes, "its message")


func test_the_server_takes_a_doctrine_with_every_box_ticked() -> void:
	var doctrine := SortieDoctrine.new()
	for field in doctrine._all_fields():
		if field.is_optional():
			doctrine.set(field.name, field.fill)
	var pilot := add_pilot(Vector3.ZERO)
	pilot.doctrine = doctrine
	await expect_outcome(pilot.go_to(Vector3.UP * 20.0), Outcome.ARRIVED)


func test_a_sheet_that_only_the_server_faults_costs_one_ship() -> void:
	var bad := add_pilot(Vector3.UP * 100.0)
	bad.vehicle = hover_sheet()
	(bad.vehicle.family as SortieThrusters).boost_speed_mps = 1.0
	var order := add_pilot(Vector3.ZERO).go_to(Vector3.UP * 20.0)
	await run_for(0.2)
	expect_problem("boost_speed_mps")
	expect_problem("ship 1")
	expect(not bad.is_in_world(), "it is in the world")
	await expect_outcome(order, Outcome.ARRIVED)


func test_a_doctrine_that_the_server_refuses_does_not_cost_the_ship() -> void:
	var pilot := add_pilot(Vector3.ZERO)
	pilot.doctrine = SortieDoctrine.new()
	pilot.doctrine.states_off = ["sulk"]
	await run_for(0.1)
	await kill_server()
	expect_problem("sulk")
	expect_problem("doctrine 2")
	await expect_outcome(pilot.go_to(Vector3.UP * 20.0), Outcome.ARRIVED)


func test_each_slip_has_its_warning() -> void:
	var pilot := add_pilot(Vector3.ZERO)
	var body := pilot.body
	var sheet := hover_sheet()
	pilot.vehicle = sheet
	pilot.doctrine = SortieDoctrine.new()
	pilot.engages_at_start = true
	var slips: Array[Array] = [
		[body, &"freeze", true, "Freeze"],
		[body.get_child(0), &"shape", null, "collision shape"],
		[sheet, &"family", null, "a family"],
		[sheet.family, &"yaw", null, "family.yaw is required"],
		[sheet.weapons[0].kind, &"range_m", 0.0, "weapons[0].kind.range_m is 0"],
		[pilot.doctrine, &"think_hz", 99.0, "think_hz is 99"],
		[pilot.doctrine, &"think_hz", "fast", "must be a number"],
		[pilot, &"team", 0, "neutral"],
		[pilot, &"nose", SortieShip.Nose.UP, "2D"],
		[world, &"address", "localhost:7678", "ws://"],
		[world, &"solid_layers", 0, "No layer"],
	]
	for slip in slips:
		var holder: Object = slip[0]
		var property: StringName = slip[1]
		var before: Variant = holder.get(property)
		expect_equal(_warnings(pilot), "", "the warning with no slip")
		holder.set(property, slip[2])
		expect(str(slip[3]) in _warnings(pilot), "%s gives: %s" % [property, _warnings(pilot)])
		holder.set(property, before)
	pilot.reparent(world)
	expect("child of the body" in _warnings(pilot), "a lone pilot gives: " + _warnings(pilot))
	pilot.free()


func _warnings(pilot: SortiePilot) -> String:
	return " ".join(pilot._get_configuration_warnings() + world._get_configuration_warnings())
