extends "suite.gd"
## The server's level is Godot's, by Godot's own rays, and stays so as the scene changes.

const Survey := preload("survey.gd")

const _WEDGE: PackedVector3Array = [
	Vector3(-6, -4, -5), Vector3(7, -4, -5), Vector3(0, -4, 8), Vector3(2, 6, 0), Vector3(-4, 3, -2)
]
const _ELL: PackedVector2Array = [
	Vector2(-8, -8), Vector2(8, -8), Vector2(8, -2), Vector2(-2, -2), Vector2(-2, 8), Vector2(-8, 8)
]
const _TILT := Vector3(0.4, 1.1, -0.3)

var _places: Dictionary[String, Vector3] = {}


func test_each_shape_is_where_godot_has_it() -> void:
	for shape in _shapes():
		_add_spot(shape.get_class()).add_child(_static(collider_of(shape)))
	var polygon := CollisionPolygon3D.new()
	polygon.polygon = _ELL
	polygon.depth = 6.0
	_add_spot("polygon").add_child(_static(polygon))
	_add_spot("CSG").add_child(_carving())
	_add_spot("grid map").add_child(_grid_map())
	var survey := Survey.new(self)
	await survey.compare(_places, 20.0, 6)
	await kill_server()
	await survey.compare(_places, 20.0, 2)


func test_nested_and_scaled_shapes() -> void:
	for shape in _shapes():
		var spot := _add_spot("scaled " + shape.get_class())
		spot.scale = Vector3.ONE * 1.5
		var collider := collider_of(shape) as CollisionShape3D
		collider.position = Vector3(1.0, -2.0, 0.5)
		var is_round := (
			shape is SphereShape3D or shape is CapsuleShape3D or shape is CylinderShape3D
		)
		collider.scale = Vector3.ONE * 0.7 if is_round else Vector3(0.5, 1.0, 0.8)
		collider.rotation = _TILT
		spot.add_child(_static(collider))
	await Survey.new(self).compare(_places, 25.0, 6)


func test_stretched_and_mirrored_shapes() -> void:
	var ball := add_solid(_shapes()[1], Vector3.ZERO) as CollisionShape3D
	var wedge := add_solid(_shapes()[4], Vector3(100.0, 0.0, 0.0)) as CollisionShape3D
	# Jolt supports neither, and says so, so this is judged by geometry.
	for collider: CollisionShape3D in [ball, wedge]:
		PhysicsServer3D.body_set_space((collider.get_parent() as StaticBody3D).get_rid(), RID())
	ball.scale = Vector3(3.0, 1.0, 1.0)
	wedge.scale = Vector3(1.0, -1.0, 1.0)
	var survey := Survey.new(self)
	expect(await survey.is_solid_at(Vector3(18.0, 0.0, 0.0)), "the ball's far end is missing")
	expect(not await survey.is_solid_at(Vector3(0.0, 7.0, 0.0)), "the ball is too tall")
	expect(await survey.is_solid_at(Vector3(100.0, 4.0, 5.0), Vector3.UP), "the wedge is upright")


func test_a_height_map_passes_as_it_is() -> void:
	var dice := RandomNumberGenerator.new()
	dice.seed = 7
	for size: Vector2i in [Vector2i(9, 9), Vector2i(12, 7), Vector2i(6, 11), Vector2i(8, 8)]:
		var map := HeightMapShape3D.new()
		map.map_width = size.x
		map.map_depth = size.y
		var heights := PackedFloat32Array()
		for i in size.x * size.y:
			heights.append(dice.randf_range(-0.5, 0.5))
		map.map_data = heights
		var collider := collider_of(map) as CollisionShape3D
		collider.scale = Vector3(8.0, 6.0, 10.0) if size.x == 8 else Vector3.ONE * 8.0
		var spot := _add_spot("height map %s" % size)
		spot.rotation = Vector3(0.0, size.x - 9.0, 0.0)
		spot.add_child(_static(collider))
	await Survey.new(self).compare(_places, 30.0, 16, true)


func test_a_world_boundary() -> void:
	var boundary := WorldBoundaryShape3D.new()
	boundary.plane = Plane(Vector3(0.2, 1.0, 0.0).normalized(), -3.0)
	add_solid(boundary, Vector3(0.0, 1.0, 0.0))
	await Survey.new(self).compare({"near": Vector3.ZERO, "far": Vector3(0, 0, 400)}, 30.0, 3, true)


func test_follows_changes() -> void:
	var survey := Survey.new(self)
	var shape := box(Vector3(1.0, 10.0, 10.0))
	var holder := Node3D.new()
	add_child(holder)
	expect(not await survey.is_solid_at(Vector3.ZERO), "there is something before anything")
	var wall := add_solid(shape, Vector3.ZERO, holder) as CollisionShape3D
	expect(await survey.is_solid_at(Vector3.ZERO), "a new wall is missing")
	for x: float in [20.0, 40.0]:
		holder.position.x = x
		await run_for(0.05)
		expect(await survey.is_solid_at(holder.position), "the wall did not move")
	expect(not await survey.is_solid_at(Vector3.ZERO), "the wall is still where it was")
	shape.size.y = 40.0
	expect(await survey.is_solid_at(Vector3(40.0, 15.0, 0.0)), "the wall did not grow")
	var body := wall.get_parent()
	var switches: Dictionary[String, Array] = {
		"disabling": [wall.set_disabled.bind(true), wall.set_disabled.bind(false)],
		"its layer": [body.set.bind(&"collision_layer", 0), body.set.bind(&"collision_layer", 4)],
		"its shape": [wall.set_shape.bind(null), wall.set_shape.bind(shape)],
		"the group": [
			holder.add_to_group.bind(SortieWorld.IGNORED),
			holder.remove_from_group.bind(SortieWorld.IGNORED)
		],
		"the tree": [holder.remove_child.bind(body), holder.add_child.bind(body)],
	}
	for label in switches:
		for i in 2:
			(switches[label][i] as Callable).call()
			await run_for(0.2)
			expect_equal(await survey.is_solid_at(holder.position), i == 1, "solid after " + label)
	holder.free()
	await kill_server()
	expect(not await survey.is_solid_at(Vector3(40.0, 0.0, 0.0)), "a freed wall is still there")


func test_follows_edits_of_csg_and_grid_maps() -> void:
	var carving := _carving()
	var grid := _grid_map()
	_add_spot("CSG").add_child(carving)
	_add_spot("grid map").add_child(grid)
	await run_for(0.2)
	(carving.get_child(0) as Node3D).position = Vector3(-4.0, 0.0, 3.0)
	carving.size = Vector3(18.0, 9.0, 12.0)
	grid.set_cell_item(Vector3i.ZERO, GridMap.INVALID_CELL_ITEM)
	grid.set_cell_item(Vector3i(-1, -1, -1), 0, 16)
	await run_for(0.5)
	await Survey.new(self).compare(_places, 20.0, 8)


func test_an_edit_of_a_large_map_sends_only_that_cell() -> void:
	var grid := _grid_map()
	for i in 2500:
		grid.set_cell_item(Vector3i(i % 50, 2, floori(i / 50.0)), 0)
	add_child(grid)
	await run_for(0.1)
	grid.set_cell_item(Vector3i(7, 2, 7), GridMap.INVALID_CELL_ITEM)
	grid.set_cell_item(Vector3i(7, 9, 7), 0)
	world.refresh_level(grid)
	world._session.level.update()
	expect_equal(world._session.ledger._changes.size(), 2, "the number of changes")
	grid.set_cell_item(Vector3i(9, 2, 9), 0, 16)
	await run_for(3.0)
	var survey := Survey.new(self)
	for cell: Vector3i in [Vector3i(7, 2, 7), Vector3i(7, 9, 7)]:
		var on_top := grid.map_to_local(cell) + Vector3.UP * 3.5
		expect_equal(await survey.is_solid_at(on_top, Vector3.UP), cell.y == 9, str(cell))
	await survey.compare({"turned cell": grid.map_to_local(Vector3i(9, 2, 9))}, 8.0, 4, true)


func test_a_mesh_of_several_chunks() -> void:
	var sphere := SphereMesh.new()
	sphere.radius = 8.0
	sphere.height = 16.0
	sphere.radial_segments = 160
	sphere.rings = 100
	add_solid(sphere.create_trimesh_shape(), Vector3.ZERO)
	await Survey.new(self).compare({"fine mesh": Vector3.ZERO}, 20.0, 8)


func _add_spot(label: String) -> Node3D:
	var spot := Node3D.new()
	spot.position = Vector3(200.0 * _places.size(), 10.0, -30.0)
	spot.rotation = _TILT
	add_child(spot)
	_places[label] = spot.position
	return spot


func _static(collider: Node) -> StaticBody3D:
	var body := StaticBody3D.new()
	body.add_child(collider)
	return body


func _shapes() -> Array[Shape3D]:
	var sphere := SphereShape3D.new()
	sphere.radius = 6.0
	var capsule := CapsuleShape3D.new()
	capsule.height = 16.0
	capsule.radius = 4.0
	var cylinder := CylinderShape3D.new()
	cylinder.radius = 5.0
	cylinder.height = 12.0
	var convex := ConvexPolygonShape3D.new()
	convex.points = _WEDGE
	var ring := TorusMesh.new()
	ring.inner_radius = 3.0
	ring.outer_radius = 9.0
	ring.rings = 12
	ring.ring_segments = 8
	return [box(Vector3(6, 10, 14)), sphere, capsule, cylinder, convex, ring.create_trimesh_shape()]


func _carving() -> CSGBox3D:
	var block := CSGBox3D.new()
	block.size = Vector3(14.0, 10.0, 12.0)
	block.use_collision = true
	var bite := CSGSphere3D.new()
	bite.radius = 7.0
	bite.operation = CSGShape3D.OPERATION_SUBTRACTION
	bite.position = Vector3(5.0, 3.0, 0.0)
	block.add_child(bite)
	return block


func _grid_map() -> GridMap:
	var grid := GridMap.new()
	grid.cell_size = Vector3.ONE * 8.0
	grid.mesh_library = MeshLibrary.new()
	grid.mesh_library.create_item(0)
	grid.mesh_library.set_item_mesh(0, BoxMesh.new())
	var off_centre := Transform3D(Basis.IDENTITY, Vector3(1.0, 0.0, 0.0))
	grid.mesh_library.set_item_shapes(0, [box(Vector3(5.0, 7.0, 3.0)), off_centre])
	grid.set_cell_item(Vector3i.ZERO, 0)
	grid.set_cell_item(Vector3i(-1, 0, 0), 0, 10)
	grid.set_cell_item(Vector3i(0, -1, -1), 0, 22)
	return grid
