extends Node
## What the suites share. Each test has a fresh one, which is its level.

const Outcome := SortieProto.Outcome

var failures := PackedStringArray()
var world := SortieWorld.new()
var problems: Array[SortieProblem] = []
## The bodies that have touched anything.
var touched: Array[Node] = []

var _expectations := 0


func _ready() -> void:
	world.lockstep = true
	world.prints_problems = false
	world.problem_found.connect(problems.append.unbind(1))
	add_child(world)


func finish() -> void:
	if _expectations == 0:
		failures.append("it checked nothing")
	for problem in problems:
		failures.append("an unexpected problem: " + problem.message)


func expect(is_so: bool, what: String) -> void:
	_expectations += 1
	if not is_so:
		failures.append(what)


func expect_equal(found: Variant, wanted: Variant, what: String) -> void:
	var is_equal: bool = found == wanted
	expect(is_equal, "%s is %s, not %s" % [what, found, wanted])


## Takes the problems that have these words in them. There must be one.
func expect_problem(words: String) -> void:
	var others := problems.filter(func(it: SortieProblem) -> bool: return words not in it.message)
	expect(others.size() < problems.size(), "no problem says: " + words)
	problems.assign(others)


func expect_outcome(order: SortieOrder, outcome: Outcome, within_s := 40.0) -> void:
	await until(order.is_finished, within_s)
	expect_equal(Outcome.find_key(order.outcome), Outcome.find_key(outcome), order.kind)


func run_for(seconds: float) -> void:
	for tick in roundi(seconds * Engine.physics_ticks_per_second):
		await get_tree().physics_frame


## Counts simulated time.
func until(condition: Callable, within_s: float) -> bool:
	for tick in roundi(within_s * Engine.physics_ticks_per_second):
		if condition.call():
			return true
		await get_tree().physics_frame
	return false


func box(size: Vector3) -> BoxShape3D:
	var shape := BoxShape3D.new()
	shape.size = size
	return shape


func collider_of(shape: Resource) -> Node:
	var collider: Node = CollisionShape3D.new() if shape is Shape3D else CollisionShape2D.new()
	collider.set(&"shape", shape)
	return collider


## Returns the collision shape's node, whose parent is a static body.
func add_solid(shape: Resource, at: Variant, parent: Node = self) -> Node:
	var body: Node = StaticBody3D.new() if shape is Shape3D else StaticBody2D.new()
	body.set(&"position", at)
	body.add_child(collider_of(shape))
	parent.add_child(body)
	return body.get_child(0)


## Gives the body a hull of 4 by 1.5 by 6 m, or 40 by 24 pixels, and the ship as a child.
func add_ship(ship: SortieShip, at: Variant, body: Node = null) -> SortieShip:
	if body == null:
		body = RigidBody3D.new()
	var shape: Resource = box(Vector3(4.0, 1.5, 6.0)) if body is Node3D else RectangleShape2D.new()
	if body is Node2D:
		shape.set(&"size", Vector2(40.0, 24.0))
	body.add_child(collider_of(shape))
	body.add_child(ship)
	body.set(&"position", at)
	body.set(&"motion_mode", CharacterBody3D.MOTION_MODE_FLOATING)
	if body is RigidBody3D or body is RigidBody2D:
		body.set(&"contact_monitor", true)
		body.set(&"max_contacts_reported", 1)
		body.connect(&"body_entered", touched.append.bind(body).unbind(1))
	add_child(body)
	return ship


func add_pilot(at: Variant, team := 1, body: Node = null) -> SortiePilot:
	var pilot := SortiePilot.new()
	pilot.team = team
	return add_ship(pilot, at, body) as SortiePilot


## A ship of team 2 that stands still.
func add_target(at: Vector3) -> SortieShip:
	var ship := SortieShip.new()
	ship.team = 2
	return add_ship(ship, at, AnimatableBody3D.new())


func place_of(ship: SortieShip) -> Vector3:
	return SortieShip._Space.vector_of(ship.body)


func speed_of(ship: SortieShip) -> float:
	return (ship.body as RigidBody3D).linear_velocity.length()


func hover_sheet() -> SortieVehicle:
	var ready_made := load("res://addons/sortie/vehicles/hover_ship.tres") as SortieVehicle
	return ready_made.duplicate_deep(Resource.DEEP_DUPLICATE_INTERNAL) as SortieVehicle


## Only for a process that the test, or its world, has started.
func send_signal(process_id: int, signal_name: String) -> void:
	expect(process_id > 0, "there is no server to signal")
	if process_id > 0:
		OS.execute("sh", ["-c", "kill -%s %d" % [signal_name, process_id]])


## Returns once the world is on a new local server.
func kill_server() -> void:
	var before := world.get_server_process_id()
	send_signal(before, "KILL")
	await world.connected
	await run_for(0.1)
	expect(world.get_server_process_id() != before, "the server is the same")
	expect_problem("has left the server")
