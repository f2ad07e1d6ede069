extends RefCounted
## Grid maps and tile maps. They may have a great many cells, so they are looked over a few cells at
## a time, and only the cells that have changed are read again.

const _Source := preload("source.gd")
const _Space := preload("../world/space.gd")


@abstract class _CellMap:
	extends _Source

	const _CELLS_PER_LOOK := 240
	const _CELLS_PER_WEIGHT := 10.0

	# By cell, as it was last read.
	var _contents := {}
	var _parts := {}
	var _settings_read := []
	var _unseen := []
	var _edits_seen := 0

	func fingerprint() -> Array:
		return [_settings(), _edits_seen]

	func look() -> float:
		if _unseen.is_empty():
			_unseen = _cells()
			_edits_seen += int(_unseen.size() != _contents.size())
		var count := mini(_unseen.size(), _CELLS_PER_LOOK)
		for i in count:
			var cell: Variant = _unseen.pop_back()
			if _contents.get(cell) != _content_of(cell):
				_edits_seen += 1
		return 1.0 + count / _CELLS_PER_WEIGHT

	func clear() -> void:
		super()
		_contents = {}
		_parts = {}

	func read(from: _Forms) -> void:
		if _settings() != _settings_read:
			_settings_read = _settings()
			clear()
		_unseen = []
		var before := _contents
		_contents = {}
		for cell: Variant in _cells():
			var content := _content_of(cell)
			_contents[cell] = content
			if before.get(cell) != content:
				_empty(cell)
				_read_cell(cell, from)
			before.erase(cell)
		for cell: Variant in before:
			_empty(cell)

	func _empty(cell: Variant) -> void:
		for part: String in _parts.get(cell, []):
			_remove(part)
		_parts.erase(cell)

	func _add_to_cell(cell: Variant, form: _Form, pose: Transform3D) -> void:
		var parts: Array = _parts.get_or_add(cell, [])
		var part := "%s %d" % [cell, parts.size()]
		parts.append(part)
		_add(part, form, pose)

	## What all of its cells depend on.
	@abstract func _settings() -> Array

	@abstract func _cells() -> Array

	## Tells what is in a cell, and how it is turned, from anything else.
	@abstract func _content_of(cell: Variant) -> Vector4i

	@abstract func _read_cell(cell: Variant, from: _Forms) -> void


class _Grid:
	extends _CellMap

	func layers() -> int:
		var grid := node as GridMap
		return grid.collision_layer if grid.mesh_library != null else 0

	func _settings() -> Array:
		var grid := node as GridMap
		var first_centre := grid.map_to_local(Vector3i.ZERO)
		return [grid.mesh_library, grid.cell_scale, grid.cell_size, first_centre]

	func _cells() -> Array:
		return (node as GridMap).get_used_cells()

	func _content_of(cell: Variant) -> Vector4i:
		var grid := node as GridMap
		var at: Vector3i = cell
		return Vector4i(grid.get_cell_item(at), grid.get_cell_item_orientation(at), 0, 0)

	func _read_cell(cell: Variant, from: _Forms) -> void:
		var grid := node as GridMap
		var at: Vector3i = cell
		resources[grid.mesh_library] = true
		if grid.get_cell_item(at) not in grid.mesh_library.get_item_list():
			return
		var turn := grid.get_cell_item_basis(at).scaled(Vector3.ONE * grid.cell_scale)
		var cell_pose := Transform3D(turn, grid.map_to_local(at))
		var shapes_and_poses := grid.mesh_library.get_item_shapes(grid.get_cell_item(at))
		for i in range(0, shapes_and_poses.size(), 2):
			var shape: Shape3D = shapes_and_poses[i]
			var pose: Transform3D = shapes_and_poses[i + 1]
			if shape != null:
				resources[shape] = true
				_add_to_cell(at, from.of_shape(shape), cell_pose * pose)


class _Tiles:
	extends _CellMap

	# Each of a tile set's physics layers has its own.
	func layers() -> int:
		var map := node as TileMapLayer
		return -1 if map.enabled and map.collision_enabled and map.tile_set != null else 0

	func _settings() -> Array:
		return [(node as TileMapLayer).tile_set]

	func _cells() -> Array:
		return (node as TileMapLayer).get_used_cells()

	func _content_of(cell: Variant) -> Vector4i:
		var map := node as TileMapLayer
		var at: Vector2i = cell
		var tile := map.get_cell_atlas_coords(at)
		var alternative := map.get_cell_alternative_tile(at)
		return Vector4i(map.get_cell_source_id(at), tile.x, tile.y, alternative)

	func _read_cell(cell: Variant, from: _Forms) -> void:
		var map := node as TileMapLayer
		var at: Vector2i = cell
		resources[map.tile_set] = true
		var tile := map.get_cell_tile_data(at)
		for layer in map.tile_set.get_physics_layers_count() if tile != null else 0:
			if map.tile_set.get_physics_layer_collision_layer(layer) & solid_layers == 0:
				continue
			for polygon in tile.get_collision_polygons_count(layer):
				var outline := tile.get_collision_polygon_points(layer, polygon)
				if outline.size() < 3:
					continue
				for part in Geometry2D.decompose_polygon_in_convex(outline):
					_add_to_cell(at, from.of_polygon(part), _pose_of(map, at))

	static func _pose_of(map: TileMapLayer, cell: Vector2i) -> Transform3D:
		var pose := Transform2D.IDENTITY
		if map.is_cell_transposed(cell):
			pose = Transform2D(Vector2.DOWN, Vector2.RIGHT, Vector2.ZERO)
		pose = Transform2D.FLIP_X * pose if map.is_cell_flipped_h(cell) else pose
		pose = Transform2D.FLIP_Y * pose if map.is_cell_flipped_v(cell) else pose
		pose.origin = map.map_to_local(cell)
		return _Space.lifted_pose(pose)
