extends "suite.gd"
## Orders, squads, doctrines and the signals that answer them.

const _FAR := Vector3(0.0, 0.0, -2000.0)


func test_queued_orders_end_once_each_and_in_turn() -> void:
	var pilot := add_pilot(Vector3.ZERO)
	var ended: Array[SortieOrder] = []
	pilot.order_finished.connect(ended.append)
	var replaced := pilot.go_to(_FAR)
	var first := pilot.go_to(Vector3(0.0, 0.0, -60.0)).at_speed(10.0)
	var second := pilot.go_to(Vector3(30.0, 0.0, -60.0)).queued()
	await run_for(3.0)
	expect(absf(speed_of(pilot) - 10.0) < 1.0, "its speed is %s" % speed_of(pilot))
	expect_equal(await second.finished, Outcome.ARRIVED, "the awaited outcome")
	await run_for(0.5)
	expect_equal(ended, [replaced, first, second], "what ended")
	expect_equal([replaced.outcome, first.outcome], [Outcome.CANCELLED, Outcome.ARRIVED], "how")


func test_a_bad_order_is_refused_and_leaves_the_last() -> void:
	var pilot := add_pilot(Vector3.ZERO)
	var good := pilot.go_to(Vector3(0.0, 0.0, -60.0))
	await expect_outcome(pilot.go_to("the moon"), Outcome.REFUSED)
	expect_problem("its position is the moon")
	await expect_outcome(pilot.attack(self), Outcome.REFUSED)
	expect_problem("is no ship")
	await expect_outcome(pilot.attack(null), Outcome.REFUSED)
	expect_problem("is no ship")
	await expect_outcome(pilot.go_to(null), Outcome.REFUSED)
	expect_problem("position")
	await expect_outcome(pilot.go_to(_FAR, -1.0), Outcome.REFUSED)
	expect_problem("radius_m")
	await expect_outcome(good, Outcome.ARRIVED)


func test_an_attack_fires_and_ends_with_its_target() -> void:
	var pilot := add_pilot(Vector3.ZERO)
	var target := add_target(Vector3(100.0, 20.0, 50.0))
	var order := pilot.attack(target.body)
	expect(await until(pilot.controls.is_firing, 10.0), "it never fires")
	var nose := -(pilot.body as Node3D).basis.z
	expect(nose.angle_to(place_of(target) - place_of(pilot)) < 0.15, "it fires at nothing")
	target.health = 0.0
	target.body.queue_free()
	await expect_outcome(order, Outcome.TARGET_DESTROYED, 1.0)
	var other := add_target(_FAR)
	order = pilot.follow(other, Vector3(0.0, 0.0, 20.0))
	await run_for(0.2)
	other.body.free()
	await expect_outcome(order, Outcome.TARGET_GONE, 1.0)


func test_a_steer_may_be_replaced_on_every_tick() -> void:
	var pilot := add_pilot(Vector3.ZERO)
	var target := add_target(Vector3(200.0, 0.0, 0.0))
	var ended: Array[SortieOrder] = []
	pilot.order_finished.connect(ended.append)
	for tick in 240:
		var order := pilot.steer(Vector3.UP * minf(tick, 12.0), null, target.body)
		if tick % 50 == 25:
			order.holding_fire()
		await get_tree().physics_frame
	await kill_server()
	await run_for(2.0)
	var body := pilot.body as RigidBody3D
	expect(body.linear_velocity.distance_to(Vector3.UP * 12.0) < 1.5, "its velocity is off")
	expect(body.basis.z.x < -0.8, "it does not face its target")
	expect_equal([ended.size(), pilot.get_orders().size()], [0, 1], "ended and standing orders")
	await expect_outcome(pilot.steer(Vector3(NAN, 0.0, 0.0)), Outcome.REFUSED)
	expect_problem("its velocity")
	var last := pilot.steer(Vector3.DOWN)
	pilot.hold().queued()
	await run_for(0.1)
	pilot.hold()
	await expect_outcome(last, Outcome.CANCELLED, 1.0)


func test_whoever_awaits_the_order_of_a_freed_ship_is_told() -> void:
	var pilot := add_pilot(Vector3.ZERO)
	var order := pilot.go_to(_FAR)
	await run_for(0.1)
	pilot.body.queue_free()
	expect_equal(await order.finished, Outcome.CANCELLED, "the outcome")


func test_cancelling_stops_the_ship() -> void:
	var pilot := add_pilot(Vector3.ZERO)
	var order := pilot.go_to(_FAR)
	await run_for(2.0)
	pilot.cancel_orders()
	await run_for(8.0)
	expect(order.outcome == Outcome.CANCELLED and speed_of(pilot) < 1.0, "it flies on")


func test_a_squad_follows_its_leader_and_outlives_it() -> void:
	var squad := SortieSquad.new()
	squad.formation = SortieProto.Formation.TRAIL
	add_child(squad)
	var order := squad.go_to(Vector3(0.0, 0.0, -400.0))
	var pilots: Array[SortiePilot] = []
	for i in 3:
		pilots.append(add_pilot(Vector3(20.0 * i, 0.0, 0.0)))
		pilots[i].squad = squad
		pilots[i].explains = true
	squad.leader = pilots[2].body
	add_pilot(Vector3.UP * 500.0, 0).squad = squad
	await run_for(3.0)
	expect_problem("is of team 1")
	expect_equal(pilots[2].explanation.role, "leader", "the chosen leader's role")
	pilots[2].body.free()
	await kill_server()
	await expect_outcome(order, Outcome.ARRIVED)
	expect(place_of(pilots[1]).z < -330.0, "the wingman stayed behind")
	squad.free()
	await run_for(0.5)
	expect_equal(pilots[1].explanation.squad_id, SortieProto.NONE, "its squad")


func test_a_launcher_and_a_turret() -> void:
	var pilot := add_pilot(Vector3.ZERO)
	pilot.vehicle = hover_sheet()
	var launcher := SortieLauncher.new()
	launcher.range_m = 900.0
	var turret := pilot.vehicle.weapons[0]
	turret.turret = SortieTurret.new()
	pilot.vehicle.weapons.append(SortieWeapon.new())
	pilot.vehicle.weapons[1].kind = launcher
	var launches: Array[Array] = []
	pilot.launched.connect(func(weapon: int, at: SortieShip) -> void: launches.append([weapon, at]))
	var target := add_target(Vector3(100.0, 0.0, 0.0))
	pilot.set_weapon_ready(1, false)
	pilot.hold(Vector3.ZERO, Vector3.FORWARD)
	await run_for(2.0)
	expect(absf(pilot.get_aim(0).x - PI / 2.0) < 0.2, "the turret is at %s" % pilot.get_aim(0))
	expect_equal(pilot.get_tracked(0), target, "what the turret tracks")
	pilot.attack(target)
	await run_for(3.0)
	expect_equal(launches, [], "launches while it is not ready")
	pilot.set_weapon_ready(1, true)
	await until(func() -> bool: return not launches.is_empty(), 20.0)
	await kill_server()
	expect_equal(launches, [[1, target]], "the launches")


func test_a_doctrine_and_a_relation_take_effect_in_flight() -> void:
	var pilot := add_pilot(Vector3.ZERO)
	pilot.explains = true
	pilot.engages_at_start = true
	add_target(Vector3(0.0, 0.0, -600.0))
	await run_for(1.0)
	expect_equal(pilot.explanation.state, "attack", "its state")
	var doctrine := SortieDoctrine.new()
	doctrine.states_off = ["attack"]
	doctrine.gunnery_aim_error_deg = 0
	pilot.doctrine = doctrine
	await kill_server()
	await run_for(1.0)
	expect(pilot.explanation.state != "attack", "it attacks against its doctrine")
	pilot.doctrine = null
	world.set_relation(2, 1, SortieProto.Relation.ALLY)
	await kill_server()
	await run_for(1.0)
	expect_equal(pilot.explanation.target_id, SortieProto.NONE, "its target among allies")
	pilot.team = 3
	await run_for(1.0)
	expect_equal(pilot.explanation.state, "attack", "its state in a new team")


func test_a_handler_may_free_ships_and_the_world() -> void:
	var pilot := add_pilot(Vector3.ZERO)
	var other := add_pilot(Vector3.UP * 50.0)
	var onward := other.go_to(Vector3(0.0, 50.0, -200.0))
	await pilot.go_to(Vector3(0.0, 0.0, -10.0)).finished
	pilot.body.queue_free()
	remove_child(world)
	await run_for(0.1)
	expect(not other.is_in_world(), "it is in a world that has gone")
	add_child(world)
	await expect_outcome(onward, Outcome.ARRIVED)
