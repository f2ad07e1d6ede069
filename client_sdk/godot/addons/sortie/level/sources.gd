extends RefCounted
## The kinds of node that make up a level.

const _Source := preload("source.gd")
const _Space := preload("../world/space.gd")

const _CELLS_PER_WEIGHT := 10.0


## Null for a node that can be no part of such a level.
static func source_for(node: Node, is_flat: bool) -> _Source:
	var source: _Source = null
	if is_flat:
		if node is CollisionShape2D or node is CollisionPolygon2D:
			source = _Collider.new() if node.get_parent() is StaticBody2D else null
		elif node is TileMapLayer:
			source = _Tiles.new()
	elif node is CollisionShape3D or node is CollisionPolygon3D:
		source = _Collider.new() if node.get_parent() is StaticBody3D else null
	elif node is CSGShape3D:
		source = _Carving.new() if node.get_parent() is not CSGShape3D else null
	elif node is GridMap:
		source = _Grid.new()
	if source != null:
		source.node = node
	return source


## A collision shape or polygon of a static body. The body has a polygon's convex parts.
class _Collider:
	extends _Source

	func layers() -> int:
		return 0 if node.call(&"is_disabled") else node.get_parent().call(&"get_collision_layer")

	func fingerprint() -> Array:
		return _shapes()

	func read(from: _Forms) -> void:
		var shapes := _shapes()
		for i in shapes.size():
			_add_shape(str(i), shapes[i], from)

	func _shapes() -> Array[Resource]:
		var shapes: Array[Resource] = []
		if node is CollisionShape3D or node is CollisionShape2D:
			shapes.append(node.call(&"get_shape"))
			return shapes
		# The 2D and 3D bodies have these methods alike, and no class in common that does.
		var body := node.get_parent()
		for holder: int in body.call(&"get_shape_owners"):
			if body.call(&"shape_owner_get_owner", holder) == node:
				for i: int in body.call(&"shape_owner_get_shape_count", holder):
					shapes.append(body.call(&"shape_owner_get_shape", holder, i))
		return shapes


## The root of a tree of CSG shapes.
class _Carving:
	extends _Source

	func layers() -> int:
		var carving := node as CSGShape3D
		return carving.collision_layer if carving.use_collision else 0

	# Each rebuilding makes a new mesh.
	func fingerprint() -> Array:
		return (node as CSGShape3D).get_meshes()

	func read(from: _Forms) -> void:
		if not fingerprint().is_empty():
			_add("0", from.of_shape((node as CSGShape3D).bake_collision_shape()))


class _Grid:
	extends _Source

	var _cell_count := 0

	func layers() -> int:
		return (node as GridMap).collision_layer

	func fingerprint() -> Array:
		var grid := node as GridMap
		var cells := grid.get_used_cells()
		_cell_count = cells.size()
		return [grid.mesh_library, grid.cell_size, cells.hash(), grid.get_meshes().hash()]

	func weight() -> float:
		return 1.0 + _cell_count / _CELLS_PER_WEIGHT

	func read(from: _Forms) -> void:
		var grid := node as GridMap
		if grid.mesh_library == null:
			return
		resources[grid.mesh_library] = true
		var items := grid.mesh_library.get_item_list()
		for cell in grid.get_used_cells():
			if grid.get_cell_item(cell) not in items:
				continue
			var turn := grid.get_cell_item_basis(cell).scaled(Vector3.ONE * grid.cell_scale)
			var cell_pose := Transform3D(turn, grid.map_to_local(cell))
			var shapes_and_poses := grid.mesh_library.get_item_shapes(grid.get_cell_item(cell))
			for i in range(0, shapes_and_poses.size(), 2):
				var shape: Shape3D = shapes_and_poses[i]
				var pose: Transform3D = shapes_and_poses[i + 1]
				_add_shape("%s %d" % [cell, i], shape, from, cell_pose * pose)


class _Tiles:
	extends _Source

	var _cell_count := 0

	func layers() -> int:
		var map := node as TileMapLayer
		return -1 if map.enabled and map.collision_enabled and map.tile_set != null else 0

	func fingerprint() -> Array:
		var map := node as TileMapLayer
		_cell_count = map.get_used_cells().size()
		return [map.tile_set, hash(map.tile_map_data)]

	func weight() -> float:
		return 1.0 + _cell_count / _CELLS_PER_WEIGHT

	func read(from: _Forms) -> void:
		var map := node as TileMapLayer
		resources[map.tile_set] = true
		for layer in map.tile_set.get_physics_layers_count():
			if map.tile_set.get_physics_layer_collision_layer(layer) & solid_layers != 0:
				for cell in map.get_used_cells():
					_read_cell(map, cell, layer, from)

	func _read_cell(map: TileMapLayer, cell: Vector2i, layer: int, from: _Forms) -> void:
		var tile := map.get_cell_tile_data(cell)
		if tile == null:
			return
		var pose := Transform2D.IDENTITY
		if map.is_cell_transposed(cell):
			pose = Transform2D(Vector2.DOWN, Vector2.RIGHT, Vector2.ZERO)
		pose = Transform2D.FLIP_X * pose if map.is_cell_flipped_h(cell) else pose
		pose = Transform2D.FLIP_Y * pose if map.is_cell_flipped_v(cell) else pose
		pose.origin = map.map_to_local(cell)
		for polygon in tile.get_collision_polygons_count(layer):
			var outline := tile.get_collision_polygon_points(layer, polygon)
			if outline.size() < 3:
				continue
			var parts := Geometry2D.decompose_polygon_in_convex(outline)
			for i in parts.size():
				var part := "%s %d %d %d" % [cell, layer, polygon, i]
				_add(part, from.of_polygon(parts[i]), _Space.lifted_pose(pose))
