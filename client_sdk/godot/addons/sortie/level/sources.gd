extends RefCounted
## The kinds of node that make up a level.

const _CellMaps := preload("cell_maps.gd")
const _Source := preload("source.gd")


## Null for a node that can be no part of such a level.
static func source_for(node: Node, is_flat: bool) -> _Source:
	var source: _Source = null
	if is_flat:
		if node is CollisionShape2D or node is CollisionPolygon2D:
			source = _Collider.new() if node.get_parent() is StaticBody2D else null
		elif node is TileMapLayer:
			source = _CellMaps._Tiles.new()
	elif node is CollisionShape3D or node is CollisionPolygon3D:
		source = _Collider.new() if node.get_parent() is StaticBody3D else null
	elif node is CSGShape3D:
		source = _Carving.new() if node.get_parent() is not CSGShape3D else null
	elif node is GridMap:
		source = _CellMaps._Grid.new()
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
		clear()
		var shapes := _shapes()
		for i in shapes.size():
			if shapes[i] != null:
				resources[shapes[i]] = true
				_add(str(i), from.of_shape(shapes[i]))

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
		clear()
		if not fingerprint().is_empty():
			_add("0", from.of_shape((node as CSGShape3D).bake_collision_shape()))
