extends "suite.gd"
## Bodies of each kind, flown in Godot's physics. A wrong sign or figure would give a problem.

const _GOAL := Vector3(0.0, 10.0, -160.0)

var _scripted: SortiePilot


# The game's own flight model, as the manual has it.
func _physics_process(_delta: float) -> void:
	if _scripted == null:
		return
	var body := _scripted.body as RigidBody3D
	var it := _scripted.controls
	var thrust := Vector3(15.0 * it.strafe_right, 15.0 * it.strafe_up, -25.0 * it.throttle)
	body.apply_central_force(body.global_basis * thrust * body.mass)
	var rates_dps := Vector3(90.0 * it.pitch, -90.0 * it.yaw, -150.0 * it.roll)
	body.angular_velocity = body.global_basis * rates_dps * deg_to_rad(1.0)


func test_a_rigid_body_that_has_gravity() -> void:
	var body := RigidBody3D.new()
	body.gravity_scale = 2.0
	body.mass = 700.0
	await _fly_round_a_wall(add_pilot(Vector3.ZERO, 1, body))
	await run_for(3.0)
	expect(body.position.distance_to(_GOAL) < 4.0, "it does not hold its place")


func test_a_drone_lifts_off_and_lands_on_a_roof() -> void:
	add_solid(box(Vector3(400, 2, 400)), Vector3(0, -1.75, 0))
	add_solid(box(Vector3(30, 20, 30)), Vector3(0, 9.25, -80))
	var pilot := SortiePilot.new()
	pilot.vehicle = load("res://addons/sortie/vehicles/drone.tres")
	add_ship(pilot, Vector3.ZERO)
	var place := SortieParking.new()
	place.position = Vector3(0, 19.25, -80)
	var roof := SortieAirfield.new()
	roof.name = "roof"
	roof.parking.append(place)
	world.place_airfield(roof)
	await run_for(2.0)
	expect(place_of(pilot).length() < 0.2, "it does not rest")
	await expect_outcome(pilot.go_to(Vector3(0, 40, -30)), Outcome.ARRIVED)
	await expect_outcome(pilot.land(), Outcome.ARRIVED)
	await run_for(3.0)
	expect(place_of(pilot).distance_to(Vector3(0, 20, -80)) < 1.0, "it is not on the roof")
	expect_equal(pilot.controls.throttle, 0.0, "its collective")


func test_a_ridge_that_is_only_heights() -> void:
	var ridge := func(_x: float, z: float) -> float: return maxf(40.0 - absf(z + 80.0), 0.0) - 5.0
	world.terrain_height = ridge
	world.terrain_spacing_m = 4.0
	world.terrain_highest_m = 35.0
	var pilot := add_pilot(Vector3.ZERO)
	var order := pilot.go_to(_GOAL)
	expect(await until(func() -> bool: return place_of(pilot).z < -80.0, 40.0), "it never crosses")
	expect(place_of(pilot).y > 35.0, "it flies through the ridge")
	await expect_outcome(order, Outcome.ARRIVED)


func test_a_world_under_a_node_that_only_groups_it() -> void:
	var stage := Node3D.new()
	var managers := Node.new()
	add_child(stage)
	stage.add_child(managers)
	world.reparent(managers)
	add_solid(box(Vector3(40, 60, 10)), _GOAL / 2.0, stage)
	await expect_outcome(add_pilot(Vector3.ZERO).go_to(_GOAL), Outcome.ARRIVED)
	expect_equal(touched, [], "what it touched")


func test_a_character_body() -> void:
	var body := CharacterBody3D.new()
	var pilot := add_pilot(Vector3.ZERO, 1, body)
	var watch := func() -> void:
		if body.get_slide_collision_count() > 0:
			touched.append(body)
	get_tree().physics_frame.connect(watch)
	await _fly_round_a_wall(pilot)
	get_tree().physics_frame.disconnect(watch)
	expect(body.basis.is_conformal() and body.scale.is_equal_approx(Vector3.ONE), "it is bent")


func test_a_body_that_faces_backwards() -> void:
	var pilot := add_pilot(Vector3.ZERO)
	pilot.nose = SortieShip.Nose.BACKWARDS
	await _fly_round_a_wall(pilot)
	expect((pilot.body as Node3D).basis.z.z < -0.3, "its +Z does not lead")


func test_the_games_own_script() -> void:
	_scripted = add_pilot(Vector3.ZERO)
	_scripted.moves_body = false
	(_scripted.body as RigidBody3D).gravity_scale = 0.0
	await _fly_round_a_wall(_scripted)


func test_a_sheet_with_torques_drag_and_gravity() -> void:
	var pilot := add_pilot(Vector3.ZERO)
	pilot.vehicle = hover_sheet()
	var thrusters := pilot.vehicle.family as SortieThrusters
	thrusters.feels_gravity = true
	thrusters.drag_per_s = 0.4
	for axis: SortieTurnAxis in [thrusters.pitch, thrusters.yaw, thrusters.roll]:
		axis.commands = SortieProto.Command.ACCELERATION
		axis.drag_per_s = 2.0
	await _fly_round_a_wall(pilot)


func test_an_arcade_sheet_on_rails() -> void:
	var pilot := add_pilot(Vector3.ZERO)
	pilot.vehicle = hover_sheet()
	var thrusters := pilot.vehicle.family as SortieThrusters
	thrusters.strafe_right = null
	thrusters.strafe_up = null
	thrusters.throttle.commands = SortieProto.Command.RATE
	thrusters.grip_per_s = 1000.0
	thrusters.min_speed_mps = 10.0
	await _fly_round_a_wall(pilot)
	await run_for(4.0)
	var body := pilot.body as RigidBody3D
	expect(speed_of(pilot) > 9.0, "it is below its least speed")
	expect(body.linear_velocity.angle_to(-body.basis.z) < 0.1, "it is off its rails")


func test_an_aircraft_with_the_games_own_model() -> void:
	const GRAVITY := 9.81
	var wing := SortieFixedWing.new()
	wing.stall_speed_mps = 30.0
	wing.max_g = 6.0
	wing.steering = SortieProto.FixedWingSteering.BANK_AND_LOAD
	var body := CharacterBody3D.new()
	body.velocity = Vector3.FORWARD * 70.0
	var pilot := add_pilot(Vector3.UP * 500.0, 1, body)
	pilot.vehicle = SortieVehicle.new()
	pilot.vehicle.family = wing
	pilot.moves_body = false
	var order := pilot.go_to(Vector3(1200.0, 600.0, 0.0))
	for tick in 60 * 60:
		await get_tree().physics_frame
		var it := pilot.controls
		if order.is_finished() or pilot.source != SortiePilot.Source.PILOT:
			continue
		var bank := Basis(Vector3.FORWARD, deg_to_rad(it.bank_deg))
		body.basis = Basis.looking_at(body.velocity) * bank
		var speed := move_toward(body.velocity.length(), it.airspeed_mps, 0.1)
		body.velocity += (body.basis.y * it.load_g + Vector3.DOWN) * GRAVITY / 60.0
		body.velocity = body.velocity.normalized() * speed
		body.position += body.velocity / 60.0
	expect_equal(order.outcome, Outcome.ARRIVED, "the outcome")


func test_evades_a_missile_that_is_meant_for_it() -> void:
	var pilot := add_pilot(Vector3.ZERO)
	pilot.explains = true
	var missile := SortieShip.new()
	missile.team = 2
	missile.vehicle = SortieVehicle.new()
	missile.vehicle.family = SortieMissileFamily.new()
	missile.set_target(pilot)
	var body := RigidBody3D.new()
	body.gravity_scale = 0.0
	body.linear_velocity = Vector3.FORWARD * 120.0
	add_ship(missile, Vector3.BACK * 400.0, body)
	await run_for(0.1)
	var is_evading := func() -> bool: return pilot.explanation.response == "evade_missile"
	expect(await until(is_evading, 3.0), "it takes no notice")
	pilot.body.free()
	await kill_server()


func test_two_levels_have_a_world_each() -> void:
	var inner := Node3D.new()
	var other := SortieWorld.new()
	other.lockstep = true
	inner.add_child(other)
	add_child(inner)
	var ours := add_pilot(Vector3.ZERO)
	var theirs := add_pilot(Vector3.UP * 100.0)
	theirs.body.reparent(inner)
	var orders: Array[SortieOrder] = [ours.go_to(_GOAL), theirs.go_to(_GOAL + Vector3.UP * 100.0)]
	await run_for(1.0)
	expect_equal([world.get_ships(), other.get_ships()], [[ours], [theirs]], "the ships")
	get_tree().paused = true
	await run_for(1.0)
	get_tree().paused = false
	for order in orders:
		await expect_outcome(order, Outcome.ARRIVED)


func test_the_hull_is_the_collision_shapes() -> void:
	var pilot := add_pilot(Vector3.ZERO)
	var tail := collider_of(box(Vector3(1.0, 1.0, 8.0))) as CollisionShape3D
	tail.transform = Transform3D(Basis(Vector3.UP, PI / 2.0), Vector3(0.0, 0.0, 4.5))
	pilot.body.add_child(tail)
	var fit := pilot._fit()
	var hull := fit.hull(1.0)
	var size := Vector3(hull.length_m as float, hull.width_m as float, hull.height_m as float)
	expect(size.is_equal_approx(Vector3(8.0, 8.0, 1.5)), "the hull is %s" % size)
	expect(fit.in_body.origin.is_equal_approx(Vector3(0.0, 0.0, 1.0)), "its centre is off")


func test_dodges_a_rock_that_it_is_told_of() -> void:
	for is_told: bool in [true, false]:
		var lane := Vector3(0.0 if is_told else 500.0, 0.0, 0.0)
		var pilot := add_pilot(lane)
		var rock := RigidBody3D.new()
		var obstacle := add_ship(SortieObstacle.new(), lane + Vector3(0.0, 0.0, -80.0), rock)
		if not is_told:
			obstacle.free()
		rock.gravity_scale = 0.0
		rock.linear_velocity = Vector3(0.0, 0.0, 25.0)
		await run_for(6.0)
		expect_equal(pilot.body in touched, not is_told, "being hit")


func test_passes_between_the_player_and_the_pilot() -> void:
	var pilot := add_pilot(Vector3.ZERO)
	var order := pilot.go_to(Vector3(500.0, 0.0, 0.0))
	await run_for(0.1)
	pilot.flown_by = SortiePilot.FlownBy.PLAYER
	pilot.controls.strafe_up = 1.0
	await expect_outcome(order, Outcome.CANCELLED)
	await kill_server()
	await run_for(4.0)
	expect_equal(pilot.source, SortiePilot.Source.NONE, "the source")
	expect(absf(speed_of(pilot) - 30.0) < 1.0, "its speed is %s" % speed_of(pilot))
	expect(place_of(pilot).y > 60.0, "the player's controls did not lift it")
	pilot.flown_by = SortiePilot.FlownBy.PILOT
	await expect_outcome(pilot.go_to(Vector3.ZERO), Outcome.ARRIVED)


func test_keeps_its_order_through_a_teleport() -> void:
	var pilot := add_pilot(Vector3.ZERO)
	var order := pilot.go_to(_GOAL)
	await run_for(1.0)
	(pilot.body as Node3D).position = Vector3(200.0, 0.0, -160.0)
	pilot.report_teleport()
	expect_equal(pilot.controls.throttle, 0.0, "the old throttle")
	await expect_outcome(order, Outcome.ARRIVED)


func test_a_shifted_origin_survives_a_new_server() -> void:
	var wall := add_solid(box(Vector3(80.0, 80.0, 4.0)), Vector3(0.0, 0.0, -100.0)).get_parent()
	var pilot := add_pilot(Vector3.ZERO)
	var order := pilot.go_to(_GOAL)
	var shift := Vector3(300.0, -50.0, 20.0)
	for i in 2:
		await run_for(0.5)
		for node: Node3D in [wall, pilot.body]:
			node.position -= shift
		world.shift_origin(shift)
	await run_for(0.2)
	await kill_server()
	await expect_outcome(order, Outcome.ARRIVED)
	expect(place_of(pilot).distance_to(_GOAL - 2.0 * shift) < 5.0, "it is at %s" % place_of(pilot))
	expect_equal(touched, [], "what touched the wall")


func test_keeps_out_of_a_zone() -> void:
	var zone := SortieZone.new()
	zone.name = "shield"
	zone.kind = SortieProto.ZoneKind.KEEP_OUT
	zone.position = _GOAL / 2.0
	zone.sphere_radius = 30.0
	world.place_zone(zone)
	var pilot := add_pilot(Vector3.ZERO)
	var is_inside := func() -> bool: return place_of(pilot).distance_to(zone.position) < 28.0
	var order := pilot.go_to(_GOAL)
	expect(not await until(is_inside, 12.0) and order.is_finished(), "it did not go round")
	world.remove_zone("shield")
	pilot.go_to(Vector3.ZERO)
	expect(await until(is_inside, 12.0), "it still goes round")


func _fly_round_a_wall(pilot: SortiePilot) -> void:
	add_solid(box(Vector3(70.0, 70.0, 4.0)), Vector3(5.0, 0.0, -80.0))
	await expect_outcome(pilot.go_to(_GOAL), Outcome.ARRIVED)
	expect(place_of(pilot).distance_to(_GOAL) < 8.0, "it is at %s" % place_of(pilot))
	expect_equal(touched, [], "what touched the wall")
