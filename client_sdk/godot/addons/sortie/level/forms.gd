extends RefCounted
## Turns Godot's collision shapes into forms. Nodes that share a shape share its form, which is then
## sent once.

const _Form := preload("form.gd")
const _Kind := _Form._Kind
const _Space := preload("../world/space.gd")

## A world boundary has no end, and a piece must.
const _BOUNDARY_SIZE_M := 20_000.0
const _BOUNDARY_DEPTH_M := 100.0
const _WALL_HEIGHT_M := 10.0
## A height map has a hole where a sample is not a number, or is beyond this.
const _HOLE_HEIGHT := 1e30

var _unit_m: float
var _known: Dictionary[Variant, WeakRef] = {}
var _prune_at := 1000


func _init(unit_m: float) -> void:
	_unit_m = unit_m


## Null for a shape that is empty or has no volume, such as a ray.
func of_shape(shape: Resource) -> _Form:
	var form := _recall(shape.get_instance_id())
	if form == null:
		form = _of_3d(shape) if shape is Shape3D else _of_2d(shape)
		_remember(shape.get_instance_id(), form)
	return form


## A 2D wall whose outline is this polygon, or its convex hull.
func of_polygon(outline: PackedVector2Array) -> _Form:
	var form := _recall(outline)
	if form == null and outline.size() >= 3:
		var corners := PackedVector3Array()
		for corner in outline:
			corners.append_array([_Space.lifted(corner) + _top(), _Space.lifted(corner) - _top()])
		form = _Form.of_points(_Kind.CONVEX, corners)
		_remember(outline, form)
	return form


func forget(shape: Resource) -> void:
	_known.erase(shape.get_instance_id())


func _recall(key: Variant) -> _Form:
	return _known[key].get_ref() if _known.has(key) else null


func _remember(key: Variant, form: _Form) -> void:
	if form != null:
		_known[key] = weakref(form)
	if _known.size() > _prune_at:
		for old: Variant in _known.keys():
			if _known[old].get_ref() == null:
				_known.erase(old)
		_prune_at = maxi(_prune_at, 2 * _known.size())


func _of_3d(shape: Resource) -> _Form:
	var form: _Form = null
	if shape is BoxShape3D:
		form = _Form.sized(_Kind.BOX, (shape as BoxShape3D).size)
	elif shape is SphereShape3D:
		form = _Form.sized(_Kind.SPHERE, Vector3.ONE * 2.0 * (shape as SphereShape3D).radius)
	elif shape is CapsuleShape3D:
		var capsule := shape as CapsuleShape3D
		form = _capsule(capsule.radius, capsule.height)
	elif shape is CylinderShape3D:
		var cylinder := shape as CylinderShape3D
		var top := _Form.ring(cylinder.radius, cylinder.height / 2.0)
		form = _Form.of_points(
			_Kind.CONVEX, top + _Form.ring(cylinder.radius, -cylinder.height / 2.0)
		)
	elif shape is ConvexPolygonShape3D:
		form = _unless_empty(_Kind.CONVEX, (shape as ConvexPolygonShape3D).points)
	elif shape is ConcavePolygonShape3D:
		form = _unless_empty(_Kind.MESH, (shape as ConcavePolygonShape3D).get_faces())
	elif shape is HeightMapShape3D:
		form = _terrain(shape as HeightMapShape3D)
	elif shape is WorldBoundaryShape3D:
		form = _boundary(_plane_in_physics(shape as WorldBoundaryShape3D), _BOUNDARY_SIZE_M)
	return form


func _of_2d(shape: Resource) -> _Form:
	var form: _Form = null
	if shape is RectangleShape2D:
		form = _Form.sized(
			_Kind.BOX, _Space.lifted((shape as RectangleShape2D).size) + 2.0 * _top()
		)
	elif shape is CircleShape2D:
		var radius := (shape as CircleShape2D).radius
		form = _Form.of_points(
			_Kind.CONVEX, _Form.ring(radius, _top().y) + _Form.ring(radius, -_top().y)
		)
	elif shape is CapsuleShape2D:
		var capsule := shape as CapsuleShape2D
		var outline := PackedVector2Array()
		for corner in _Form.ring(capsule.radius, 0.0):
			var reach := Vector2(0.0, capsule.height / 2.0 - capsule.radius)
			outline.append_array(
				[_Space.flattened(corner) + reach, _Space.flattened(corner) - reach]
			)
		form = of_polygon(outline)
	elif shape is ConvexPolygonShape2D:
		form = of_polygon((shape as ConvexPolygonShape2D).points)
	elif shape is ConcavePolygonShape2D:
		form = _fence((shape as ConcavePolygonShape2D).segments)
	elif shape is SegmentShape2D:
		form = _fence([(shape as SegmentShape2D).a, (shape as SegmentShape2D).b])
	elif shape is WorldBoundaryShape2D:
		var line := shape as WorldBoundaryShape2D
		form = _boundary(Plane(_Space.lifted(line.normal), line.distance), _WALL_HEIGHT_M)
	return form


func _top() -> Vector3:
	return Vector3.UP * _WALL_HEIGHT_M / 2.0 / _unit_m


func _fence(ends: PackedVector2Array) -> _Form:
	var corners := PackedVector3Array()
	for i in range(1, ends.size(), 2):
		var from := _Space.lifted(ends[i - 1])
		var to := _Space.lifted(ends[i])
		corners.append_array([from - _top(), to - _top(), to + _top()])
		corners.append_array([from - _top(), to + _top(), from + _top()])
	return _unless_empty(_Kind.MESH, corners)


func _boundary(plane: Plane, height_m: float) -> _Form:
	if plane.normal.is_zero_approx():
		return null
	var unit := plane.normalized()
	var size := Vector3(_BOUNDARY_SIZE_M, height_m, _BOUNDARY_DEPTH_M) / _unit_m
	var up := Vector3.UP if absf(unit.normal.y) < 0.9 else Vector3.BACK
	var centre := unit.get_center() - unit.normal * size.z / 2.0
	return _Form.sized(_Kind.BOX, size, Transform3D(Basis.looking_at(unit.normal, up), centre))


# Jolt, in Godot 4.6, takes a plane's distance the other way. So the engine is asked where it is.
static func _plane_in_physics(boundary: WorldBoundaryShape3D) -> Plane:
	var plane := boundary.plane.normalized()
	if plane.d == 0.0:
		return plane
	var space := PhysicsServer3D.space_create()
	var body := PhysicsServer3D.body_create()
	PhysicsServer3D.body_set_mode(body, PhysicsServer3D.BODY_MODE_STATIC)
	PhysicsServer3D.body_add_shape(body, boundary.get_rid())
	PhysicsServer3D.body_set_space(body, space)
	var reach := plane.normal * (absf(plane.d) + 1.0)
	var ray := PhysicsRayQueryParameters3D.create(reach, -reach)
	var hit := PhysicsServer3D.space_get_direct_state(space).intersect_ray(ray)
	PhysicsServer3D.free_rid(body)
	PhysicsServer3D.free_rid(space)
	return plane if hit.is_empty() else Plane(plane.normal, hit["position"] as Vector3)


static func _capsule(radius: float, height: float) -> _Form:
	return _Form.sized(
		_Kind.CAPSULE, Vector3(2.0 * radius, maxf(height, 2.0 * radius), 2.0 * radius)
	)


static func _unless_empty(kind: _Kind, corners: PackedVector3Array) -> _Form:
	return null if corners.is_empty() else _Form.of_points(kind, corners)


static func _terrain(map: HeightMapShape3D) -> _Form:
	if map.map_width < 2 or map.map_depth < 2:
		return null
	var form := _Form.new()
	form.kind = _Kind.HEIGHTS
	form.columns = map.map_width
	form.heights = map.map_data
	var lowest := INF
	var holes := PackedInt32Array()
	for i in form.heights.size():
		if absf(form.heights[i]) < _HOLE_HEIGHT:
			lowest = minf(lowest, form.heights[i])
		else:
			holes.append(i)
	for hole in holes:
		form.heights[hole] = lowest
	return form if is_finite(lowest) else null
