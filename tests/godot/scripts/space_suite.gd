extends "suite.gd"
## Doors, hulls of shapes, berths and moving frames.


func test_a_pilot_calls_for_a_door_and_passes_once_it_is_open() -> void:
	var leaf := add_solid(box(Vector3(400.0, 400.0, 1.0)), Vector3(0.0, 0.0, -60.0))
	var door := leaf.get_parent() as Node3D
	door.add_to_group(SortieWorld.DOORS)
	var pilot := add_pilot(Vector3.ZERO)
	var order := pilot.go_to(Vector3(0.0, 0.0, -120.0))
	var called: Array[Node] = []
	pilot.door_called.connect(called.append)
	await run_for(8.0)
	expect(door in called, "it has not called for the door")
	expect(place_of(pilot).distance_to(door.position) < 15.0, "it waits at %s" % place_of(pilot))
	door.position.y = 500.0
	await expect_outcome(order, Outcome.ARRIVED, 10.0)


func test_a_pilot_flies_into_a_hull_under_way_and_stays_through_a_lost_server() -> void:
	var body := AnimatableBody3D.new()
	# Open at both ends.
	for side: float in [-1.0, 1.0]:
		for size: Vector3 in [Vector3(4.0, 44.0, 100.0), Vector3(44.0, 4.0, 100.0)]:
			var wall := collider_of(box(size)) as Node3D
			wall.position = (Vector3.RIGHT if size.x < size.y else Vector3.UP) * 20.0 * side
			body.add_child(wall)
	var carrier := SortieShip.new()
	carrier.has_exact_hull = true
	body.add_child(carrier)
	add_child(body)
	var tween := create_tween().set_process_mode(Tween.TWEEN_PROCESS_PHYSICS)
	tween.tween_property(body, "position:x", 1000.0, 100.0)
	var pilot := add_pilot(Vector3(0.0, 100.0, 0.0))
	await expect_outcome(pilot.go_to(Vector3(0.0, 0.0, 20.0)).in_frame_of(body), Outcome.ARRIVED)
	await run_for(1.0)
	await kill_server()
	await run_for(8.0)
	var place := place_of(pilot) - body.position
	expect(place.distance_to(Vector3(0.0, 0.0, 20.0)) < 2.0, "it is at %s in the hull" % place)


func test_a_pilot_docks_on_a_solid_node_and_launches_again() -> void:
	var pad := add_solid(box(Vector3(30.0, 2.0, 30.0)), Vector3(0.0, -20.0, -80.0))
	var pilot := add_pilot(Vector3.ZERO)
	var hosts: Array[Node] = []
	pilot.docked.connect(hosts.append)
	await expect_outcome(pilot.dock(pad.get_parent(), Vector3(0.0, 3.0, 0.0)), Outcome.ARRIVED)
	expect_equal(hosts, [pad], "what it has docked with")
	expect(place_of(pilot).distance_to(Vector3(0.0, -17.0, -80.0)) < 1.0, "it is off its berth")
	await expect_outcome(pilot.launch(pad), Outcome.COMPLETED)
	expect(place_of(pilot).y > 0.0, "it has not left")


func test_a_part_outlives_its_parent() -> void:
	var parent := add_target(Vector3(0.0, 0.0, -100.0))
	var part := add_target(Vector3(0.0, 3.0, -100.0))
	part.attach_to(parent.body)
	await run_for(0.2)
	parent.destroy()
	await kill_server()
	var pilot := add_pilot(Vector3.ZERO)
	pilot.attack(part)
	expect(await until(pilot.controls.is_firing, 10.0), "it never fires at the part")
