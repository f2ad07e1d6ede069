@tool
extends RefCounted
## The smallest hull round a body's collision shapes.

const _Space := preload("../world/space.gd")

## A 2D ship is this thick, which is much less than the height of a 2D wall.
const _FLAT_HEIGHT_M := 1.0
const _THINNEST_M := 0.01

## The hull's frame in the body's, without the body's scale.
var in_body: Transform3D
var has_shapes := false

var _size := Vector3.ZERO
var _is_round := false
var _is_flat: bool


## [param nose] turns -Z into the direction that the body faces.
func _init(body: Node, nose: Basis) -> void:
	_is_flat = body is Node2D
	var scale := _Space.pose_of(body) if body.is_inside_tree() else _Space.local_pose_of(body)
	var unturn := Transform3D(nose.transposed() * Basis.from_scale(scale.basis.get_scale().abs()))
	var boxes := _boxes_2d(body, unturn) if _is_flat else _boxes_3d(body, unturn)
	has_shapes = not boxes.is_empty()
	var bounds := boxes[0] if has_shapes else AABB()
	for box in boxes:
		bounds = bounds.merge(box)
	_size = bounds.size
	_is_round = _is_round and boxes.size() == 1 and is_equal_approx(_size.x, _size.z)
	in_body = Transform3D(nose, nose * bounds.get_center())


func hull(unit_m: float) -> SortieHull:
	var size_m := (_size * unit_m).maxf(_THINNEST_M).snappedf(0.001)
	var fitted := SortieHull.new()
	if _is_round:
		fitted.radius_m = size_m.x / 2.0
	else:
		fitted.length_m = size_m.z
		fitted.width_m = size_m.x
	if _is_flat or not _is_round:
		fitted.height_m = minf(_FLAT_HEIGHT_M, size_m.x) if _is_flat else size_m.y
	return fitted


func _boxes_3d(node: Node, unturn: Transform3D) -> Array[AABB]:
	var boxes: Array[AABB] = []
	var body := node as CollisionObject3D
	for holder in body.get_shape_owners() if body != null else PackedInt32Array():
		if body.is_shape_owner_disabled(holder):
			continue
		var pose := unturn * body.shape_owner_get_transform(holder)
		for i in body.shape_owner_get_shape_count(holder):
			var shape := body.shape_owner_get_shape(holder, i)
			_is_round = shape is SphereShape3D and pose.basis.is_conformal()
			if _is_round:
				boxes.append(_round_box(pose, (shape as SphereShape3D).radius))
			else:
				boxes.append(pose * shape.get_debug_mesh().get_aabb())
	return boxes


func _boxes_2d(node: Node, unturn: Transform3D) -> Array[AABB]:
	var boxes: Array[AABB] = []
	var body := node as CollisionObject2D
	for holder in body.get_shape_owners() if body != null else PackedInt32Array():
		if body.is_shape_owner_disabled(holder):
			continue
		var flat_pose := body.shape_owner_get_transform(holder)
		var pose := unturn * _Space.lifted_pose(flat_pose)
		for i in body.shape_owner_get_shape_count(holder):
			var shape := body.shape_owner_get_shape(holder, i)
			var rect := shape.get_rect()
			_is_round = shape is CircleShape2D and flat_pose.is_conformal()
			if _is_round:
				boxes.append(_round_box(pose, (shape as CircleShape2D).radius))
			else:
				boxes.append(pose * AABB(_Space.lifted(rect.position), _Space.lifted(rect.size)))
	return boxes


static func _round_box(pose: Transform3D, radius: float) -> AABB:
	return AABB(pose.origin, Vector3.ZERO).grow(radius * pose.basis.x.length())
