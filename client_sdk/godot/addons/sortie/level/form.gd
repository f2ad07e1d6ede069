extends RefCounted
## A collision shape, in the few kinds that the server knows.

enum _Kind { BOX, SPHERE, CAPSULE, CONVEX, MESH, HEIGHTS }

const _Form := preload("form.gd")

const _SIDES := 24

var kind: _Kind
## Where it is within the shape's own frame.
var placing := Transform3D.IDENTITY
## A box's edges, or the diameter, height and diameter of a sphere or a capsule.
var size := Vector3.ZERO
## A convex hull's corners, or three for each of a mesh's triangles.
var points := PackedVector3Array()
var heights := PackedFloat32Array()
var columns := 0


static func sized(of_kind: _Kind, of_size: Vector3, at := Transform3D.IDENTITY) -> _Form:
	var form := _Form.new()
	form.kind = of_kind
	form.size = of_size
	form.placing = at
	return form


static func of_points(of_kind: _Kind, corners: PackedVector3Array) -> _Form:
	var form := _Form.new()
	form.kind = of_kind
	form.points = corners
	return form


## A level polygon that holds the circle of this radius.
static func ring(radius: float, height: float) -> PackedVector3Array:
	var corners := PackedVector3Array()
	var corner := Vector3(radius / cos(PI / _SIDES), height, 0.0)
	for side in _SIDES:
		corners.append(corner.rotated(Vector3.UP, TAU * side / _SIDES))
	return corners


## The corners of a hull that holds it, for when it is stretched out of its kind.
func hull_points() -> PackedVector3Array:
	if kind == _Kind.CONVEX or kind == _Kind.MESH:
		return points
	var corners := PackedVector3Array()
	if kind == _Kind.BOX:
		for corner in 8:
			corners.append(AABB(-size / 2.0, size).get_endpoint(corner))
		return corners
	var radius := size.x / 2.0 / cos(PI / _SIDES)
	var latitude := PI / _SIDES
	while latitude < PI / 2.0:
		var height := (size.y - size.x) / 2.0 + radius * sin(latitude)
		corners += ring(radius * cos(latitude), height) + ring(radius * cos(latitude), -height)
		latitude += TAU / _SIDES
	return corners
